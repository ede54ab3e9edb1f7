-- Holds the tables against the Khronos registry and LWJGL's lists.
local core = require "clinfo.core"
local properties = require "clinfo.model.properties"
local run = require "spec.support.run"
local shared = require "spec.support.shared"

local function registry()
  return (run.read(shared.path "registry/cl.xml"):gsub("<!%-%-.-%-%->", ""))
end

local function enumsIn(xml)
  local values = {}
  for how, value, name in xml:gmatch '<enum%s+(%a+)="([^"]*)"%s+name="([%w_]+)"' do
    values[name] = how == "bitpos" and 1 << tonumber(value) or tonumber(value)
  end
  return values
end

local function constantsBySymbol()
  local values = {}
  for _, constants in pairs(require "clinfo.model.properties.constants") do
    for _, constant in ipairs(constants) do
      values[constant.symbol] = constant.value
    end
  end
  return values
end

local function wordsIn(name)
  local words = {}
  for word in run.read(shared.path(name)):gmatch "%S+" do
    words[#words + 1] = word
  end
  return words
end

describe("against cl.xml, the property table", function()
  it("has every query, of the right object and with the right code", function()
    local xml, count = registry(), 0
    local codes = enumsIn(xml)
    for attributes, body in xml:gsub("<require[^>]*/>", ""):gmatch "<require([^>]*)>(.-)</require>" do
      local kind = attributes:match "cl_(device)_info" or attributes:match "cl_(platform)_info"
      kind = kind or attributes:find "cl_icdl_info" and "loader"
      for name in (kind and body or ""):gmatch '<enum name="([%w_]+)"' do
        local row = properties.byName[name] or {}
        assert.same({ name, kind, codes[name] }, { name, row.kind, row.code })
        count = count + 1
      end
    end
    assert.is_true(count > 230)
  end)

  it("has the queries that no version or extension claims too", function()
    local constants, unknown = constantsBySymbol(), {}
    for name, value in pairs(enumsIn(registry())) do
      local hasPrefix = name:find "^CL_DEVICE_" or name:find "^CL_PLATFORM_"
      if hasPrefix and value >= 0x900 and value < 0x5000 and not properties.byName[name] and not constants[name] then
        unknown[#unknown + 1] = name
      end
    end
    assert.same({}, unknown)
  end)

  it("gives each constant the registry's value", function()
    local values, retired = enumsIn(registry()), {}
    for symbol, value in pairs(constantsBySymbol()) do
      if values[symbol] then
        assert.same({ symbol, values[symbol] }, { symbol, value })
      else
        retired[#retired + 1] = symbol
      end
    end
    table.sort(retired)
    assert.same({ -- of provisional extensions, which drivers still report
      "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR",
      "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR",
      "CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KMT_KHR",
      "CL_EXTERNAL_MEMORY_HANDLE_D3D12_HEAP_KHR",
      "CL_EXTERNAL_MEMORY_HANDLE_D3D12_RESOURCE_KHR",
    }, retired)
  end)
end)

describe("against cl.xml, the core", function()
  it("names every error code", function()
    local count = 0
    for group in registry():gmatch '<enums [^>]-name="ErrorCodes[^>]*>(.-)</enums>' do
      local codes = enumsIn(group)
      for name, code in pairs(codes) do
        assert.same({ name, code }, { name, codes[core.errorName(code)] })
        count = count + 1
      end
    end
    assert.is_true(count > 100)
  end)
end)

describe("capabilities", function()
  local function capabilities()
    local machine = require("clinfo.model.machine").fromDescription { platforms = { {} } }
    return require("clinfo.compat.capabilities").forPlatform(machine.platforms[1])
  end

  it("have a flag for each extension of LWJGL and of cl.xml", function()
    local names, flags = wordsIn "registry/lwjgl-extensions.txt", capabilities()
    assert.equal(154, #names)
    for name in registry():gmatch '<extension name="([%w_]+)"' do
      names[#names + 1] = name
    end
    for _, name in ipairs(names) do
      assert.is_false(rawget(flags, (name:gsub("^cl_cl_", "cl_"))), name)
    end
  end)

  it("have exactly LWJGL's functions", function()
    local expected, actual = wordsIn "registry/lwjgl-functions.txt", {}
    for name in pairs(capabilities()) do
      actual[#actual + 1] = name:match "^cl%u.*"
    end
    table.sort(expected)
    table.sort(actual)
    assert.same(expected, actual)
  end)
end)
