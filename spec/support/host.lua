-- Builds and runs C hosts of the module, with the header of this checkout or of a released one.
local assert = require "luassert"
local busted = require "busted"
local compiler = require "spec.support.compiler"
local fake = require "spec.support.fake"
local run = require "spec.support.run"

local host = {}

-- The environment in which Lua finds no module.
host.NO_FILES = { [run.LUA_PATH] = "", [run.LUA_CPATH] = "" }

function host.shell(command, ...)
  local result = run.command { "sh", "-c", command, ... }
  assert(result.status == 0, result.stderr)
  return result.stdout
end

-- The path of the static library, which is built first. Spec files that run side by side take turns at that.
function host.library()
  host.shell('flock "$0" make -s static BUILD="$0"', (run.build:gsub("^" .. run.root:gsub("%p", "%%%0") .. "/", "")))
  return run.build .. "/libclinfo.a"
end

-- `source` is a path from `root`.
function host.compile(root, source, ...)
  local words = { "-I" .. root .. "/include", root .. "/" .. source, ... }
  table.insert(words, "-l:libOpenCL.so.1")
  return compiler.program(table.unpack(words))
end

-- The output of a host that must end well and in silence, given any number of tables of variables.
function host.execute(argv, ...)
  local env = {}
  for _, variables in ipairs { ... } do
    require("pl.tablex").update(env, variables)
  end
  local result = run.command(argv, { env = env, cwd = run.tempdir() })
  assert.same({ 0, "" }, { result.status, result.stderr })
  return result.stdout
end

local function checkExample(example, env)
  local products = "1 x 10 = 10\n2 x 20 = 40\n3 x 30 = 90\n4 x 40 = 160\n"
  assert.equal(products, host.execute({ example }, env))
  local driver = fake.machine { results = { multiply = ("ffff"):pack(10, 40, 90, 160) } }
  assert.equal(products, host.execute({ example }, env, (fake.env(driver))))
end

-- Declares the specs of examples/host.c under `root`.
function host.itRunsTheExample(root)
  busted.it("runs host.c, linked dynamically, on the real driver and balanced on the fake one", function()
    checkExample(host.compile(root, "examples/host.c"), {})
  end)

  busted.it("runs host.c, linked statically, on the real driver and balanced on the fake one", function()
    checkExample(host.compile(root, "examples/host.c", "-DLINK_CLINFO", host.library()), host.NO_FILES)
  end)
end

return host
