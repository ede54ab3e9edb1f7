-- Files whose size, date or place in a folder needs more than 32 bits.
local cl = require "clinfo"
local compute = require "spec.support.compute"
local core = require "clinfo.core"
local run = require "spec.support.run"

-- It takes no room on the disk.
local function hugeFile(size)
  local path = run.write(run.tempdir() .. "/huge", "")
  assert.equal(0, run.command({ "truncate", "-s", size, path }).status)
  return path
end

describe("a file past 4 GiB", function()
  it("is found, with its size", function()
    assert.equal((1 << 32) + 2, assert(core.examineFile(hugeFile((1 << 32) + 2))).size)
  end)

  it("is not loaded as the few bytes that its size has in 32 bits", function()
    local loaded, reason = cl.loadArray(hugeFile((1 << 32) + 6), "float")
    assert.is_nil(loaded)
    assert.matches("4294967302 bytes", reason)
  end)

  it("is refused where no array can be so large", function()
    if ("T"):packsize() > 4 then
      run.skip "sizes have 64 bits here; `scripts/ports i386` runs this"
    end
    compute.raises("4294967304 is past this system's limit", cl.loadArray, hugeFile((1 << 32) + 8), "uchar")
  end)
end)

describe("a file dated after 2038", function()
  it("is found, with its date", function()
    local path = run.tempdir() .. "/late"
    run.command { "touch", "-d", "@" .. (1 << 31) + 5, path }
    assert.equal((1 << 31) + 5, assert(core.examineFile(path)).modified)
  end)
end)

-- Qemu hands a 32-bit program the 64-bit positions that ext4 gives the entries of a folder.
describe("a 32-bit process under qemu", function()
  it("lists a folder", function()
    if run.target ~= "i386" then
      run.skip "only `scripts/ports i386` has that emulator"
    end
    local code = [[local names = assert(require("clinfo.core").listFolder "spec/saved")
      table.sort(names)
      print(table.concat(names, "\n"))]]
    local result = run.command { "emulated", run.tools .. "/ports/i386/usr/bin/lua5.4", "-e", code }
    local listing = run.command({ "ls", "-a", "spec/saved" }, { env = { LC_ALL = "C" } })
    assert.equal(listing.stdout, result.stdout, result.stderr)
  end)
end)
