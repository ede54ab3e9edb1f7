-- Commands for a POSIX shell. Whatever bytes a word holds, it stays one word and is safe to print.
local printable = require("clinfo.base.text").printable

local shell = {}

---@param word string
---@return string
function shell.quote(word)
  if word:find "^[A-Za-z0-9_./:,@+-]+$" then
    return word
  elseif printable(word) == word then
    return "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  local octal = word:gsub("[^A-Za-z0-9_./]", function(byte)
    return ("\\%03o"):format(byte:byte())
  end)
  return ([["$(printf '%s')"]]):format(octal)
end

---@param format string
---@param ... string
---@return string
function shell.command(format, ...)
  local words = { ... }
  for position, word in ipairs(words) do
    words[position] = shell.quote(word)
  end
  return format:format(table.unpack(words))
end

---@param name string
---@param value string
---@return string
function shell.export(name, value)
  return shell.command("export %s=%s", name, value)
end

---@param name string
---@return string
function shell.unset(name)
  return "unset " .. name
end

---@param command string
---@return boolean
function shell.isExport(command)
  return command:find "^export " ~= nil
end

return shell
