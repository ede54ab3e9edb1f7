-- `scripts/ports macos` installs the compilers. Nothing here can run what they make.
local run = require "spec.support.run"

local MACH_O_64, DYNAMIC_LIBRARY = 0xFEEDFACF, 6

for _, processor in ipairs { { name = "aarch64", code = 0x0100000C }, { name = "x86_64", code = 0x01000007 } } do
  describe("for macOS on " .. processor.name, function()
    local compiler, build = processor.name .. "-macos-cc", run.build .. "/" .. processor.name

    local function make()
      if run.target ~= "macos" then
        run.skip "only `scripts/ports macos` has the compiler"
      end
      run.succeed { "make", "-s", "CC=" .. compiler, "BUILD=" .. build }
    end

    it("the core links as a library", function()
      make()
      local magic, code, _, kind = ("<I4I4I4I4"):unpack(run.read(build .. "/clinfo/core.so"))
      assert.same({ MACH_O_64, processor.code, DYNAMIC_LIBRARY }, { magic, code, kind })
    end)

    -- A module leaves its symbols to be found when it is loaded, so linking it shows none that is missing.
    it("Lua and the system have every function that the core calls", function()
      make()
      local line = [["$0" -o "$1/lua" -O0 $(find "$1/csrc" -name '*.o') $(find "$2" -name 'l*.c' ! -name luac.c)]]
      run.succeed { "sh", "-c", line, compiler, build, run.tools .. "/ports/lua-source/src" }
    end)
  end)
end
