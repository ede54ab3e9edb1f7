-- The placeholder that stands in a report where a query failed.

local text = require "clinfo.base.text"

---@class clinfo.Failure
---@field error integer|true the OpenCL error code, if known
---@field step? string which step of the kernel probe failed
---@field log? string the build log of a failed probe

local failures = {}

---@param answer any
---@return boolean
function failures.is(answer)
  return type(answer) == "table" and answer.error ~= nil
end

---Such as "<get CL_DEVICE_NAME : error -30>"; nil unless the answer is a failure.
---@param asked string
---@param answer any
---@return string?
function failures.placeholder(asked, answer)
  if failures.is(answer) then
    local code = answer.error == true and "" or " " .. answer.error
    return text.printable(("<%s : error%s>"):format(answer.step or ("get " .. asked), code))
  end
end

return failures
