-- For a long run: CLINFO_FUZZ_ROUNDS=1000000 scripts/test spec/choose/selector/fuzz_spec.lua
local cards = require "spec.support.cards"
local filters = require "clinfo.choose.filters"
local properties = require "clinfo.model.properties"
local selector = require "clinfo.choose.selector"
local workstation = require "spec.support.workstation"

local ROUNDS = tonumber(os.getenv "CLINFO_FUZZ_ROUNDS") or 2000

local OPERATORS = { "=", "!=", "<", "<=", ">", ">=" }
local VALUES = { "0", "16", "4GiB", "1.2", "3", "true", "local", "gpu", "amd", "ab", "01:00.0", "", "1e999", "0x10" }
local SYNTAX = { ",", ",", "|", "!", "(", ")", "'", '"', " ", "=", ">=", "%", "\0", "\255", "é", "\n" }
local WORDS = { "gpu", "cpu", "fp64", "discrete", "1:0", "cl_khr_fp16", "name=", "vendor=", "mem>", "pci=", "version<" }

local function pick(list)
  return list[math.random(#list)]
end

local function soup(most)
  local pieces = {}
  for index = 1, math.random(0, most) do
    pieces[index] = pick(pick { SYNTAX, WORDS, VALUES })
  end
  return table.concat(pieces)
end

-- What a filter passes, of devices and of platforms.
local function verdicts(filter)
  return cards.addresses(workstation:listCLDevices(filter)) .. "/" .. tostring(workstation:listCLPlatforms(filter))
end

local function assertPrintsBack(filter)
  local again = assert(selector.parse(tostring(filter)))
  assert(tostring(again) == tostring(filter) and verdicts(again) == verdicts(filter), tostring(filter))
end

local function check(text)
  local filter, message = selector.parse(text)
  if filter then
    assertPrintsBack(filter)
    local device, reason = workstation:select(filter)
    assert(device and filter(device) or reason, text)
  else
    assert(utf8.len(message) and message:find "^bad selector[^%c]*$", text)
  end
  return filter and 1 or 0
end

-- A random filter, and a plain function that should agree with it.
local function tree(depth)
  if depth == 0 then
    local leaf = pick { filters.type "GPU", filters.memory "4G", filters.version "2.0", filters.name(soup(2)) }
    return leaf, leaf
  end
  local left, testLeft = tree(math.random(0, depth - 1))
  local right, testRight = tree(math.random(0, depth - 1))
  local operation = math.random(3)
  return ({ left & right, left | right, ~left })[operation], function(subject)
    local a, b = testLeft(subject), testRight(subject)
    return ({ a and b, a or b, not a })[operation]
  end
end

describe("the selector, fuzzed,", function()
  before_each(function()
    math.randomseed(20)
  end)

  it("gives any text a filter that prints back, or one clean line", function()
    local accepted = 0
    for _ = 1, ROUNDS do
      accepted = accepted + check(soup(6))
    end
    assert.is_true(accepted > ROUNDS // 20 and accepted < ROUNDS)
  end)

  it("compares any field with any value", function()
    local accepted = 0
    for _ = 1, ROUNDS do
      local row = pick(pick { properties.device, properties.device, properties.platform })
      accepted = accepted + check(row.field .. pick(OPERATORS) .. pick(VALUES))
    end
    assert.is_true(accepted > ROUNDS // 20 and accepted < ROUNDS)
  end)

  it("prints combined filters as selectors with the same logic", function()
    for _ = 1, ROUNDS // 10 do
      local filter, test = tree(4)
      assertPrintsBack(filter)
      assert.equal(verdicts(function(subject)
        return test(subject)
      end), verdicts(filter))
    end
  end)
end)
