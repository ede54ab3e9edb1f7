-- Reads which functions and methods a text documents. Only inline code counts, and only on its own receiver:
--   anywhere             `queue:finish()`; or with a dot, for the functions of `cl`, `filters`, `CLVersion` and `api`
--   in a first column    also a bare `finish()`, for the receiver last named in that cell, or else for each that the
--                        column's heading names: | method of `buffer` and `image` |
local reference = {}

local TAKES_A_DOT = { cl = true, filters = true, CLVersion = true, api = true }

-- As the manual spells it: "queue:finish", "cl.select".
function reference.spell(receiver, name)
  return receiver .. (TAKES_A_DOT[receiver] and "." or ":") .. name
end

local function addQualified(names, text)
  for span in text:gmatch "`([^`]+)`" do
    local code = span:gsub('%b""', ""):gsub("[/$]%w+", "") -- strings, paths and the variables of a shell
    for receiver, mark, after in code:gmatch "(%w+)([:.])()" do
      local name = code:match("^[%a_][%w_]*", after)
      if name and reference.spell(receiver, name) == receiver .. mark .. name then
        names[receiver .. mark .. name] = true
      end
    end
  end
end

local function addBare(names, cell, receivers)
  for code in cell:gmatch "`([^`]+)`" do
    local named, name = code:match "^(%w+)[:.]%a", code:match '^(%a[%w_]*) ?[("]' or code:match "^%a[%w_]*$"
    receivers = named and { named } or receivers
    for _, receiver in ipairs(name and receivers or {}) do
      names[reference.spell(receiver, name)] = true
    end
  end
end

local function receiversIn(heading)
  local receivers = {}
  for receiver in heading:gmatch "`(%w+)`" do
    receivers[#receivers + 1] = receiver
  end
  return receivers
end

-- The set of names, spelt as by `reference.spell`.
function reference.namesIn(text)
  local names, receivers = {}, nil
  for line in text:gsub("```.-```", ""):gsub("\\|", ""):gmatch "([^\n]*)\n?" do
    local cell = line:match "^|([^|]*)|"
    addQualified(names, line)
    if cell and receivers then
      addBare(names, cell, receivers)
    else
      receivers = cell and receiversIn(cell)
    end
  end
  return names
end

-- The getters that the page of properties promises: one for each field under "Platform" and under "Device".
function reference.gettersIn(page)
  local names = {}
  for receiver, heading in pairs { platform = "Platform", device = "Device" } do
    for cell in page:match("\n## " .. heading .. "\n(.-)\n## "):gmatch "\n|([^|]*)" do
      for first, rest in cell:gmatch "`(%a)(%w*)`" do
        names[reference.spell(receiver, "get" .. first:upper() .. rest)] = true
      end
    end
  end
  return names
end

return reference
