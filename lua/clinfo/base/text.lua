-- Makes text from drivers, files and users safe to show on a terminal or to put in JSON.
local text = {}

-- C0 controls and DEL are single bytes; in UTF-8 the C1 controls are 0xC2 and a second byte.
local C0_CONTROL, C1_CONTROL = "[\0-\31\127]", "\xC2[\x80-\x9F]"

local JSON_ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

---@param bytes string
---@param replace fun(byte: string): string called for each byte that is not part of a UTF-8 character
---@return string
local function replaceStrayBytes(bytes, replace)
  local pieces, from = {}, 1
  local _, stray = utf8.len(bytes)
  while stray do
    pieces[#pieces + 1] = bytes:sub(from, stray - 1) .. replace(bytes:sub(stray, stray))
    from = stray + 1
    _, stray = utf8.len(bytes, from)
  end
  return table.concat(pieces) .. bytes:sub(from)
end

---@param bytes string
---@return string
local function hexEscape(bytes)
  return ("\\x%02x"):rep(#bytes):format(bytes:byte(1, -1))
end

---@param character string
---@return string
local function jsonEscape(character)
  return JSON_ESCAPES[character] or ("\\u%04x"):format(utf8.codepoint(character))
end

---One line of valid UTF-8: each byte of a control character (line ends and tabs too) or of broken UTF-8 becomes `\xNN`.
---@param bytes string
---@return string
function text.printable(bytes)
  if bytes:find "^[ -~]*$" then
    return bytes
  end
  return (replaceStrayBytes(bytes, hexEscape):gsub(C0_CONTROL, hexEscape):gsub(C1_CONTROL, hexEscape))
end

---A quoted JSON string with every control character escaped. JSON cannot hold broken UTF-8: such bytes become U+FFFD.
---@param bytes string
---@return string
function text.jsonString(bytes)
  if bytes:find "^[ !#-[%]^-~]*$" then -- ASCII with no quote or backslash, as nearly all is
    return '"' .. bytes .. '"'
  end
  local valid = replaceStrayBytes(bytes, function()
    return "\u{FFFD}"
  end)
  return '"' .. valid:gsub('[\0-\31\127"\\]', jsonEscape):gsub(C1_CONTROL, jsonEscape) .. '"'
end

return text
