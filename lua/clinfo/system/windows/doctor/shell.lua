-- Commands for PowerShell. Whatever a word holds, it stays one word and is safe to print.
local printable = require("clinfo.base.text").printable

local shell = {}

-- PowerShell takes the curly ones for quotes too.
local QUOTES = { ["'"] = true, ["\u{2018}"] = true, ["\u{2019}"] = true, ["\u{201A}"] = true, ["\u{201B}"] = true }

---@param character string
---@return string
local function escape(character)
  if printable(character) ~= character then
    return ("' + [char]%d + '"):format(utf8.len(character) == 1 and utf8.codepoint(character) or 0xFFFD)
  end
  return QUOTES[character] and character:rep(2) or character
end

---@param word string
---@return string
function shell.quote(word)
  local quoted = "'" .. word:gsub(".[\x80-\xBF]*", escape) .. "'"
  return printable(word) == word and quoted or "(" .. quoted .. ")"
end

---@param name string
---@param value string
---@return string
function shell.export(name, value)
  return ("$env:%s = %s"):format(name, shell.quote(value))
end

---@param name string
---@return string
function shell.unset(name)
  return "Remove-Item Env:" .. name
end

---@param command string
---@return boolean
function shell.isExport(command)
  return command:find "^%$env:" ~= nil
end

return shell
