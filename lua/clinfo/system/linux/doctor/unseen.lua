-- The doctor's findings about drivers that are installed, and that the loader in use does not load.
local cures = require "clinfo.system.linux.doctor.cures"
local finding = require "clinfo.doctor.finding"
local loader = require "clinfo.system.linux.icd.loader"
local neutral = require "clinfo.base.neutral"
local registrations = require "clinfo.system.linux.icd.registrations"
local system = require "clinfo.system"
local tryAlone = require("clinfo.doctor.census").tryAlone

local unseen = {}

---A driver that is looked for even if nothing registers it.
---@class clinfo.WellKnownDriver
---@field file string the .icd file that it installs
---@field servesGpus? boolean
---@field [integer] string where its library may be

---@type clinfo.WellKnownDriver[]
local WELL_KNOWN = {
  { file = "nvidia.icd", servesGpus = true, "libnvidia-opencl.so.1" },
  { file = "amdocl64.icd", servesGpus = true, "libamdocl64.so", "/opt/rocm/lib/libamdocl64.so",
    "/opt/rocm/opencl/lib/libamdocl64.so" },
  { file = "intel.icd", servesGpus = true, "libigdrcl.so", "/usr/lib/x86_64-linux-gnu/intel-opencl/libigdrcl.so",
    "/usr/lib64/intel-opencl/libigdrcl.so" },
  { file = "intel64.icd", "libintelocl.so", "/opt/intel/oneapi/compiler/latest/lib/libintelocl.so" },
  { file = "mali.icd", servesGpus = true, "libmali.so.1", "libmali.so" },
  { file = "pocl.icd", "libpocl.so.2" },
  { file = "rusticl.icd", "libRusticlOpenCL.so.1" },
}

---A library's name without its folder and version.
---@param library string
---@return string
local function stem(library)
  return library:match "[^/]*$":match "^[^.]*"
end

---@param library string
---@return clinfo.WellKnownDriver
local function lookUp(library)
  for _, known in ipairs(WELL_KNOWN) do
    if stem(known[1]) == stem(library) then
      return known
    end
  end
  return { file = stem(library) .. ".icd" }
end

---One search. Each driver gets one finding at most, and none if the loader has it.
---@class clinfo.Search
---@field survey clinfo.InstallationSurvey
---@field findings clinfo.Finding[]
---@field isKnown table<string, boolean> by a library's stem, and by its real path

---@param search clinfo.Search
---@param library string?
---@return clinfo.SurveyedDriver? if it loads, and is new to the search
local function discover(search, library)
  if not library or search.isKnown[stem(library)] then
    return nil
  end
  local driver = tryAlone({ library = library }, search.survey.timeout)
  if driver.path and not search.isKnown[driver.path] then
    search.isKnown[stem(library)], search.isKnown[driver.path] = true, true
    return driver
  end
end

---Once OpenCL has started, a new driver cannot be asked for its devices, so the table above says whether it has GPUs.
---@param driver clinfo.SurveyedDriver
---@param census clinfo.Census
---@return boolean?
local function addsGpu(driver, census)
  if driver.census then
    return driver.census.hasGpu
  end
  return lookUp(driver.library).servesGpus and not census.hasGpu
end

---@param library string
---@return string advice
---@return string cure
local function registration(library)
  local place, variable = registrations.place()
  if variable and not registrations.isFolder(place) then
    return "Use it by itself", cures.useOnly(library)
  end
  local file = system.join(place, lookUp(library).file)
  local withoutRoot = (" (without root, `%s` uses it by itself)"):format(cures.useOnly(library))
  return "Show it to the loader" .. (cures.mayWrite(file) and "" or withoutRoot), cures.register(file, library)
end

---@param search clinfo.Search
---@param driver clinfo.SurveyedDriver
---@param oversight? clinfo.Oversight
local function report(search, driver, oversight)
  local census, place, variable = search.survey.census, registrations.place()
  -- A user who points the loader at another folder has chosen the drivers, so one outside it is not missed.
  local isWanted = oversight or not variable or place:gsub("/$", "") == loader.inUse().folder
  local cause = oversight and ("not registered with this loader (%s), which %s"):format(
    loader.inUse().path or "none", oversight.reason) or "no .icd file registers it"
  local advice, cure = registration(driver.library)
  if oversight and oversight.folder then
    advice, cure = "Name its folder as every loader reads it", cures.useFolder(oversight.folder)
  end
  local isFault = not census.hasDevice or isWanted and addsGpu(driver, census)
  table.insert(search.findings, finding.new("unregistered", isFault,
    ("%s is installed (%s), but %s"):format(driver.library, driver.path, cause), advice, cure))
end

---@param search clinfo.Search
local function checkHidden(search)
  local inUse, place, variable = loader.inUse(), registrations.place()
  local isShown, hidden = {}, {}
  for _, driver in ipairs(search.survey.drivers) do
    isShown[driver.library or driver.file] = true
  end
  for _, driver in ipairs(registrations.inFolder(variable and inUse.folder or loader.SYSTEM_FOLDER)) do
    local name = driver.library or driver.file --[[@as string]]
    if not (isShown[name] or search.isKnown[stem(name)]) then
      hidden[#hidden + 1], search.isKnown[stem(name)] = driver.file, true
    end
  end
  if #hidden > 0 then
    neutral.sort(hidden)
    local cause = variable and variable .. "=" .. place or ("%s reads only %s, which"):format(inUse.path, place)
    table.insert(search.findings, finding.new("hidden", not search.survey.census.hasDevice,
      ("%s hides %s"):format(cause, table.concat(hidden, ", ")), "Show the loader the system's drivers",
      variable and "unset " .. variable or cures.useFolder(loader.SYSTEM_FOLDER)))
  end
end

---@param search clinfo.Search
local function checkOversights(search)
  for _, oversight in ipairs(search.survey.oversights) do
    for _, named in ipairs(oversight.drivers) do
      local driver = discover(search, named.library)
      if driver then
        report(search, driver, oversight)
      end
    end
  end
end

---@param search clinfo.Search
local function checkWellKnown(search)
  for _, known in ipairs(WELL_KNOWN) do
    for _, library in ipairs(known) do
      local driver = discover(search, library)
      if driver then
        report(search, driver)
      end
    end
  end
end

---@param survey clinfo.InstallationSurvey
---@return clinfo.Finding[]
function unseen.examine(survey)
  local search = { survey = survey, findings = {}, isKnown = {} }
  for _, driver in ipairs(survey.drivers) do
    if driver.library and not driver.linkerReason then
      search.isKnown[stem(driver.library)], search.isKnown[driver.path or driver.library] = true, true
    end
  end
  checkOversights(search)
  checkHidden(search)
  checkWellKnown(search)
  return search.findings
end

return unseen
