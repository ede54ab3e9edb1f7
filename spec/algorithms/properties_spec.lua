local algorithms = require "spec.support.algorithms"
local compute = require "spec.support.compute"

-- Each pair of a check and a type is a build, so a usual run has each type where it takes another way through a kernel.
local CASES = {
  map = "float uchar half",
  sum = "float char ulong",
  variance = "float long",
  extremes = "float ulong char",
  reduce = "int",
  scan = "float ushort long",
  scanInOrder = "double",
  filter = "float uchar",
  sort = "float char",
  sortKeys = "half long double",
  sortWideValues = "uint",
  histogram = "float char ulong",
  random = "float short double half",
  normal = "float",
}

local function typesOf(name)
  if os.getenv "CLINFO_PROOF" ~= "long" then
    return CASES[name]
  end
  return name == "normal" and "half float double" or table.concat(algorithms.TYPES, " ")
end

describe("the algorithms agree with plain Lua:", function()
  local context, queue
  setup(function()
    context, queue = compute.open()
  end)
  teardown(function()
    context:release()
  end)

  for _, name in ipairs(require "clinfo.base.sorted_keys"(CASES)) do
    local lengths = "all"
    for typeName in typesOf(name):gmatch "[a-z]+" do
      local these = lengths
      it(("%s of %s"):format(name, typeName), function()
        algorithms.check(queue, name, typeName, these)
      end)
      lengths = "few"
    end
  end
end)
