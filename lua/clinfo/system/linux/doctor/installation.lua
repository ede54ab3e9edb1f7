-- The doctor's findings about the loader, its folder and the device nodes.
local advice = require "clinfo.system.linux.doctor.advice"
local askCpus = require "clinfo.system.linux.doctor.cpus"
local core = require "clinfo.core"
local cures = require "clinfo.system.linux.doctor.cures"
local files = require "clinfo.system.linux.doctor.files"
local finding = require "clinfo.doctor.finding"
local loader = require "clinfo.system.linux.icd.loader"
local neutral = require "clinfo.base.neutral"
local registrations = require "clinfo.system.linux.icd.registrations"
local shell = require "clinfo.system.posix.doctor.shell"
local unseen = require "clinfo.system.linux.doctor.unseen"

-- The nodes through which drivers reach a GPU, as folder and pattern.
local NODES = {
  { "/dev/dri", "^renderD%d+$" }, { "/dev", "^kfd$" }, { "/dev", "^nvidia%d+$" }, { "/dev", "^nvidiactl$" },
  { "/dev", "^nvidia%-uvm$" }, { "/dev", "^mali%d*$" },
}

---@type clinfo.InstallationCheck
local function checkLoader(survey, add)
  if not survey.census.hasLoader then
    add(finding.new("no-loader", true, survey.census.reason, "Install one; on Debian or Ubuntu",
      cures.asRoot "apt-get install ocl-icd-libopencl1"))
  end
end

---@type clinfo.InstallationCheck
local function checkRegistered(survey, add)
  if core.preloadedDriver then
    local message = ("%s takes the loader's place, so no registered driver is used"):format(core.preloadedDriver)
    return add(finding.new("preloaded", not survey.census.hasDevice, message, "To examine those", "unset LD_PRELOAD"))
  end
  local found, place = unseen.examine(survey), registrations.place()
  local _, reason = core.listFolder(place)
  local message = "no driver is registered: " .. place .. (reason and ": " .. reason or " has no .icd file")
  if reason and registrations.isFolder(place) then
    return add(finding.new("no-icd", true, message, "Let everybody read it", cures.asRoot("chmod a+rx -- %s", place)))
  elseif #found == 0 and #survey.drivers == 0 and #survey.census.platforms == 0 then
    add(finding.new("no-icd", true, message, advice.install[1], cures.asRoot(cures.INSTALL_POCL)))
  end
  for _, each in ipairs(found) do
    add(each)
  end
end

---@param path string
---@param census clinfo.Census
---@return clinfo.Finding?
local function examineNode(path, census)
  local node = core.examineFile(path)
  if not node or node.isReadable and node.isWritable then
    return nil
  end
  local message = ("no permission to read and write %s, so no driver can reach that GPU"):format(path)
  if node.group and node.group ~= "root" then
    return finding.new("permission", not census.hasGpu, message, "Join its group, then log in again",
      shell.command('sudo usermod -aG %s "$(id -un)"', node.group))
  end
  return finding.new("permission", not census.hasGpu, message,
    "Open it until the next boot; a udev rule makes that last", shell.command("sudo chmod a+rw %s", path))
end

---@type clinfo.InstallationCheck
local function checkNodes(survey, add)
  if registrations.isFolder "/dev/dri" and not core.listFolder "/dev/dri" then
    add(finding.new("permission", not survey.census.hasGpu, "no permission to look into /dev/dri, where the GPUs are",
      "Open it until the next boot; a udev rule makes that last", "sudo chmod a+rx /dev/dri"))
  end
  for _, node in ipairs(NODES) do
    local names = core.listFolder(node[1]) or {}
    neutral.sort(names)
    for _, name in ipairs(names) do
      add(name:find(node[2]) and examineNode(node[1] .. "/" .. name, survey.census))
    end
  end
end

---@type clinfo.Installation
return {
  checks = { checkLoader, checkRegistered, checkNodes },
  explain = files.explain,
  askCpus = askCpus,
  listsTwice = function()
    return loader.inUse().isOclIcd
  end,
}
