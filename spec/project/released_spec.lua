-- What a release showed its users keeps working: its manual, its examples and its header, on the current code.
local examples = require "spec.support.examples"
local host = require "spec.support.host"
local manual = require "spec.support.manual"
local run = require "spec.support.run"

local RELEASES = {
  "e5a2a1f1b2391d4d79c5106d9656ac57d6869cec",
}

-- A folder with those files of the commit, or nil and why they cannot be had here.
local function checkOut(commit)
  local status = run.command({ "git", "cat-file", "-e", commit .. "^{commit}" }).status
  if status ~= 0 then
    return nil, status == 127 and "git is not installed" or "this copy's history lacks the commit"
  end
  local root = run.tempdir()
  host.shell('git archive -o "$0/files.tar" "$1" README.md docs examples include && tar -xf "$0/files.tar" -C "$0"',
    root, commit)
  return root
end

for _, commit in ipairs(RELEASES) do
  describe("the release " .. commit:sub(1, 7), function()
    local root, reason = checkOut(commit)
    if root then
      manual.itRunsEveryBlock(root)
      examples.describeEach(root)
      host.itRunsTheExample(root)
    else
      it("runs on the current code", function()
        pending(reason)
      end)
    end
  end)
end
