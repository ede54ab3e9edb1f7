-- Holds lua-clinfo's output against that of the installed clinfo, whose known faults are listed here.
local assert = require "luassert"
local command = require "spec.support.command"
local json = require "dkjson"
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"
local words = require "clinfo.reports.format.words"

local oracle = {}

-- Lines whose value clinfo gets wrong, or that differs from run to run: only the label is compared.
local UNSURE = {
  "^(.-)<%w+:%d+: .*>$", -- its placeholders
  "^(.*  Device LUID  )", -- bytes of its own stack, where the driver writes none
  "^(.*  CL_DEVICE_LUID_KHR  )",
  "^(.*  Max planar YUV image size  )", -- takes the width of 2D images
  "^( +Capabilities  )", -- of a queue family: it shows the queue properties again
  "^(.*  CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL  )",
  "^(.*  P2P devices %(AMD%)  )", -- addresses
  "^(.*  CL_DEVICE_P2P_DEVICES_AMD  )",
  "^(.*  Global free memory %(AMD%)  )",
  "^(.*  CL_DEVICE_GLOBAL_FREE_MEMORY_AMD  )",
}
local UNSURE_KEYS = { CL_DEVICE_LUID_KHR = true, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = true }

-- Labels that only we may print: lines that clinfo does not know, and those that it leaves out by mistake.
local additions = {
  CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT = true, -- with only the 32-bit extension
  ["Max number of atomic counters"] = true,
  CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR = true, -- it misspells the extension
  ["Mutable dispatch capabilities"] = true,
  CL_DEVICE_GFXIP_MAJOR_AMD = true, -- of an offline device
}
for name, line in pairs(layout.lineOf) do
  if line.optional or (properties.byName[name].gate or ""):find "^3%.1" then
    additions[name], additions[line.label:match "%S.*"] = true, true
    for _, word in ipairs(line.show == "checklist" and words.of(properties.byName[name].type) or {}) do
      additions[word.human] = true
    end
  end
end

local function isAddition(line)
  local label = line:gsub("^%b[]", ""):match "^ +(.-)  "
  return additions[label] or line:find "^ +%(" ~= nil
end

local function linesOf(text, keepsBlanks)
  local lines = {}
  for line in text:gmatch "([^\n]*)\n" do
    lines[#lines + 1] = (keepsBlanks or line ~= "") and line or nil
  end
  return lines
end

local function matches(ours, theirs)
  for _, pattern in ipairs(UNSURE) do
    local label = theirs:match(pattern)
    if label then
      return ours:sub(1, #label) == label
    end
  end
  -- With no device, it leaves the unit of the last platform property on the loader's lines.
  return ours == theirs or theirs:find "^  ICD loader" and ours .. "ns" == theirs
end

local function theirOutput(arguments, env)
  local result = command.run(arguments, { env = env }, "clinfo")
  if result.status == 127 then
    run.skip "clinfo is not installed"
  end
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

-- Every line of clinfo's stands in ours, in order, and we add none that it knows.
function oracle.compareText(arguments, env)
  local theirText, ourText = theirOutput(arguments, env), command.output(arguments, env)
  -- Between devices it consults another platform's count, so its blank lines are right only for a single list.
  local keepsBlanks = select(2, theirText:gsub("Number of [do]", "")) + select(2, theirText:gsub("DEVICES  ", "")) < 2
  local theirs, position = linesOf(theirText, keepsBlanks), 1
  for _, line in ipairs(linesOf(ourText, keepsBlanks)) do
    if theirs[position] and matches(line, theirs[position]) then
      position = position + 1
    elseif not isAddition(line) then
      assert.equal(theirs[position], line, "with " .. arguments)
    end
  end
  assert.is_nil(theirs[position], "missing with " .. arguments)
end

local function compareValues(theirs, ours, path)
  if type(theirs) == "string" and theirs:find "^<%w+:%d+: .*>$" then
    return assert.is_not_nil(ours, path)
  elseif type(theirs) ~= "table" or type(ours) ~= "table" then
    return assert.equal(theirs, ours, path)
  end
  assert.equal(#theirs, #ours, path)
  for key, value in pairs(theirs) do
    if not UNSURE_KEYS[key] and not (key == "capabilities" and path:find "QUEUE_FAMILY") then
      compareValues(value, ours[key == " raw " and "raw" or key], path .. "." .. key)
    end
  end
end

-- Every key and value of clinfo's JSON stands in ours.
function oracle.compareJson(arguments, env)
  local theirs = theirOutput("--json " .. arguments, env):gsub('"CL_DEVICE_P2P_DEVICES_AMD" : %b[], ', "")
  compareValues(assert(json.decode(theirs)), json.decode(command.output("--json " .. arguments, env)), arguments)
end

return oracle
