-- The two plain ways to take the scenario's steps.
local cl = require "clinfo"
local scenario = require "spec.proof.scenario"

local steps = {}

function steps.strict(object, name, ...)
  if object == cl or name:find "^cl[A-Z]" then
    return object[name](...)
  end
  return object[name](object, ...)
end

local function resultsOf(ok, ...)
  if ok then
    return ...
  end
  return nil
end

-- A step that fails gives nil, and the scenario goes on with what it has.
function steps.tolerant(...)
  return resultsOf(pcall(steps.strict, ...))
end

-- Raises unless the whole scenario works and reads back the right numbers. Returns its context.
function steps.verify(isFake)
  local context, numbers = scenario(steps.strict, isFake)
  local read = ("%g %g %g %g"):format(table.unpack(numbers))
  assert(read == "3 3 3 4", "the scenario read " .. read)
  return context
end

return steps
