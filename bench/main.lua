-- Runs the benchmarks: `lua5.4 bench/main.lua [row...]`, in the project's folder. Each row is a script in
-- bench/rows/ and gets a process of its own, so that no row inherits another's heap or drivers.
local errors = require "clinfo.errors"
local process = require "bench.process"
local results = require "bench.results"

local ROWS = {
  "launch", "binding", "million", "field", "convert", "transfer", "require", "build", "first", "command", "scale",
  "peak", "algorithms", "small", "linear", "script", "lines",
}

local known = {}
for _, row in ipairs(ROWS) do
  known[row] = true
end
for _, row in ipairs(arg) do
  if not known[row] then
    io.stderr:write(errors.explainUnknown("row", row, ROWS), "\nThe rows are: ", table.concat(ROWS, " "), "\n")
    os.exit(2)
  end
end

local device = process.ask [[lua5.4 -e 'print(assert(require "clinfo".select()))']]
print(("On %s, with %s\n"):format(device, package.searchpath("clinfo.core", package.cpath)))
results.heading()
local allRan = true
for _, row in ipairs(arg[1] and arg or ROWS) do
  io.stdout:flush()
  if not os.execute(("lua5.4 bench/rows/%s.lua"):format(row)) then
    results.absent(row, "FAILED")
    allRan = false
  end
end
os.exit(allRan)
