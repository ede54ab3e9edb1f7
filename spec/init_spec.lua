local drivers = require "spec.support.drivers"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

local NOTHING = [[
  print(cl.isAvailable(), #cl.listCLPlatforms(), #cl.listCLDevices(), (cl.getDefault()), (cl.getMaxFlopsDevice()))
  print(cl.select())
  print(cl.createContext())
  print(pcall(cl.initialize))
  print(cl.array("int", { 1 })[1])
]]

describe("the module", function()
  it("loads nothing more, and starts no driver, until it is used", function()
    local result = run.script [[
      for name in pairs(package.loaded) do io.write(name:match "^clinfo.*" or "") end
      print(" ", io.open "/proc/self/maps":read "a":find "libOpenCL")
    ]]
    assert.equal("clinfo \tnil\n", result.stdout)
  end)

  it("finds nothing, and says why, with no driver", function()
    local output = run.script(NOTHING, { env = drivers.env "none" }).stdout
    assert.matches("^false\t0\t0\tnil\tnil\n" .. ("%l+\t[^\n]*finds no driver[^\n]*\n"):rep(3) .. "1\n$", output)
  end)

  it("finds nothing, and says why, with no loader that loads", function()
    local folder = run.tempdir()
    run.write(folder .. "/libOpenCL.so.1", "")
    local output = run.script(NOTHING, { env = { LD_LIBRARY_PATH = folder } }).stdout
    assert.matches("^false\t0\t0\tnil\tnil\n" .. ("%l+\t[^\n]*no OpenCL ICD loader[^\n]*\n"):rep(3) .. "1\n$", output)
  end)

  it("names the nearest spelling of a function, at the script's line", function()
    assert.matches(
      "script.lua:2: unknown clinfo field 'selct'; did you mean 'select'",
      run.script "\ncl.selct()".stderr
    )
  end)

  it("names the nearest spelling of a field of any result", function()
    local result = run.script([[
      local machine, empty = cl.snapshot(), assert(cl.parse "Number of platforms 0\n")
      local results = { machine:rank()[1], cl.doctor { machine = empty }[1], cl.diff(machine, empty)[1] }
      for place, field in ipairs { "flop", "cures", "subjet" } do
        print((select(2, pcall(function() return results[place][field] end)):match "unknown.*"))
      end
      print(results[3].item)]], { env = drivers.env "pocl" })
    assert.equal("unknown rank entry field 'flop'; did you mean 'flops'?\n"
      .. "unknown finding field 'cures'; did you mean 'cure'?\n"
      .. "unknown change field 'subjet'; did you mean 'subject'?\nnil\n", result.stdout, result.stderr)
  end)

  it("runs the script of the interface's description, on a CPU", function()
    local script = run.read(shared.path "api.md"):match "```lua\n(.-)```":gsub('select "[^"]*"', 'select "cpu"')
    local result = run.script(script, { env = drivers.env "pocl" })
    assert.matches("\n36[.,]0\t%d+\n$", result.stdout, nil, nil, result.stderr)
  end)

  it("does the main job", function()
    local result = run.command { run.lua, "examples/saxpy.lua" }
    assert.matches(
      "Picked device .*because: .*all 4194304 elements are right\ndevice time [%d.,]+ ms, [%d.,]+ GB/s\n$",
      result.stdout
    )
  end)
end)
