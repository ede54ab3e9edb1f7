-- Other programs, and this process's memory.
local process = {}

---The last line that a command prints; raises if it fails.
---@param command string
---@return string
function process.ask(command)
  local pipe = assert(io.popen(command))
  local output = pipe:read "a"
  assert(pipe:close(), "failed: " .. command)
  return output:match "([^\n]*)\n*$"
end

---@param program string
---@return boolean
function process.has(program)
  return os.execute(("command -v %s >/dev/null"):format(program)) == true
end

---Bytes of this process in memory.
---@param kind "VmRSS"|"VmHWM" now, or at the most
---@return integer
function process.resident(kind)
  local status <close> = assert(io.open "/proc/self/status")
  return status:read("a"):match(kind .. ":%s*(%d+)") * 1024
end

---Has "VmHWM" start again from what is resident now.
---@return integer bytes
function process.forgetPeak()
  local control <close> = assert(io.open("/proc/self/clear_refs", "w"))
  assert(control:write "5":flush())
  return process.resident "VmRSS"
end

---A new folder for files, which goes when the value is closed.
---@return { path: string }
function process.scratchFolder()
  local core = require "clinfo.core"
  local path = assert(core.makeFolder((os.getenv "TMPDIR" or "/tmp") .. "/clinfo-bench-"))
  return setmetatable({ path = path }, {
    __close = function()
      core.removeFolder(path)
    end,
  })
end

---Whether CUDA's programs would run on this device: they take the first of NVIDIA's.
---@param device clinfo.Device
---@return boolean
function process.hasCuda(device)
  return device.platform.name == "NVIDIA CUDA" and device.index == 0
end

---@return number bytes in Lua's heap, garbage included
function process.heap()
  return collectgarbage "count" * 1024
end

---The folder of the checkout whose module `require` finds, which need not be the benchmarks' own.
---@return string
function process.checkout()
  local path = assert(package.searchpath("clinfo", package.path))
  return assert(path:match "^(.*)lua/clinfo/init%.lua$", "the module is not in a checkout: " .. path) .. "."
end

---Has this process and its children see only a fake driver. That needs Penlight and LuaFileSystem.
---@param devices integer
---@return boolean isPresent
function process.useFakeDriver(devices)
  -- The specs' helpers use the module's internals, so they must come from the same checkout.
  local path = package.path
  package.path = process.checkout() .. "/?.lua;" .. path
  local found, fake = pcall(require, "spec.support.fake")
  package.path = path
  if found then
    local list = {}
    for position = 1, devices do
      list[position] = fake.device("3.0", { CL_DEVICE_MAX_COMPUTE_UNITS = position })
    end
    for name, value in pairs((fake.env { platforms = { fake.platform("3.0", { devices = list }) } })) do
      require("clinfo.core").setVariable(name, value or nil)
    end
  end
  return found
end

return process
