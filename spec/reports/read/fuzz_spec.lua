-- CLINFO_FUZZ_ROUNDS sets the length of a long run by hand.
local cl = require "clinfo"
local machines = require "spec.support.fake_machines"
local saved = require "spec.support.saved"

local ROUNDS = tonumber(os.getenv "CLINFO_FUZZ_ROUNDS") or 300
local random = math.random

local TOKENS = {
  "\n",
  " ",
  "  ",
  ":",
  ",",
  '"',
  "\\",
  "{",
  "}",
  "[",
  "]",
  "(",
  ")",
  "?",
  "-",
  "x",
  "0",
  "0x",
  "1e999",
  "null",
  "\0",
  "\xFF",
  "(n/a)",
  "99999999999999999999",
  "<get CL_DEVICE_NAME : error -30>",
  "=== CL_PROGRAM_BUILD_LOG ===",
}

local function lineAround(text, position)
  return text:sub(1, position):match "^.*\n()" or 1, text:find("\n", position + 1, true) or #text
end

-- Each gives the first and the last byte to replace, and with what.
local MUTATIONS = {
  function(_, position)
    return position, position + random(0, 3), ""
  end,
  function(_, position)
    return position, position + random(-1, 8), TOKENS[random(#TOKENS)]
  end,
  function(text, position)
    local first, last = text:find("  [^ \n][^\n]*", position)
    return first or 1, last or 0, "  " .. TOKENS[random(#TOKENS)]
  end,
  function(text, position)
    local first, last = text:find(' : "?[%w_]+"?', position)
    return first or 1, last or 0, " : " .. TOKENS[random(#TOKENS)]
  end,
  function(text, position)
    local first, last = lineAround(text, position)
    return first, last, ""
  end,
  function(text, position)
    local first = lineAround(text, position)
    return first, first - 1, text:sub(lineAround(text, random(#text))):sub(1, 300)
  end,
}

describe("a mutated report", function()
  it("gives a message, or a machine on which everything works", function()
    local reports = {}
    for _, name in ipairs { "amd", "intel", "arm", "khronos" } do
      for _, form in ipairs(saved.FORMS) do
        reports[#reports + 1] = saved.render(machines[name](), form, { offline = true })
      end
    end
    local accepted = 0
    for seed = 1, ROUNDS do
      math.randomseed(seed)
      local original = reports[random(#reports)]
      local text = original
      for _ = 1, random(3) do
        local first, last, replacement = MUTATIONS[random(#MUTATIONS)](text, random(#text + 1))
        text = text:sub(1, first - 1) .. replacement .. text:sub(last + 1) .. " "
      end
      local succeeded, problem = xpcall(function()
        local read, message = cl.parse(text)
        if not read then
          return assert(utf8.len(message) and not message:find "%c", message)
        end
        accepted = accepted + 1
        assert(tostring(read:rank()) and tostring(cl.diff(assert(cl.parse(original)), read)))
        assert(cl.report { machine = read, format = saved.FORMS[random(#saved.FORMS)] })
      end, debug.traceback)
      assert(succeeded, ("seed %d: %s"):format(seed, problem))
    end
    assert.truthy(accepted > ROUNDS / 20 and accepted < ROUNDS)
  end)
end)
