---@meta _

---@class clinfo.core
local core = {}

---Nothing where the system does not tell.
---@param root? string a folder that stands for `/`, in tests
---@return integer? threads of the whole machine
---@return integer usable cores that this process may run on
---@return integer unshared those of them with a single thread, where others have more
function core.hostCores(root) end

---@param root? string a folder that stands for `/`, in tests
---@return integer? bytes within the limits of the process's container
function core.hostFreeMemory(root) end

---Opens NVIDIA's management library, and asks it about one device.
---@param key string a UUID as NVIDIA writes it, or a PCI address
---@param isUuid boolean
---@return integer? bytes
---@return integer? status NVML's error; nil if the library is not there
function core.nvmlFreeMemory(key, isUuid) end
