-- Undoes what terminals, editors, Markdown and web pages do to a text, and knows how people mark what they leave out.
local pasted = {}

-- Patterns for the characters that show as nothing, as a space or as a line end.
local UNSEEN = {
  ["\xC2\xAD"] = "", -- the soft hyphen
  ["\xCD\x8F"] = "", -- the grapheme joiner
  ["\xD8\x9C"] = "", -- the Arabic letter mark
  ["\xE1\xA0\x8E"] = "", -- the Mongolian vowel separator
  ["\xE2\x80[\x8B-\x8F\xAA-\xAE]"] = "", -- spaces of no width, joiners, marks of direction
  ["\xE2\x81[\xA0-\xAF]"] = "", -- the word joiner, invisible operators, isolates
  ["\xEF\xB8[\x80-\x8F]"] = "", -- variation selectors
  ["\u{FEFF}"] = "",
  ["\u{A0}"] = " ",
  ["\xE2\x80[\x80-\x8A\xAF]"] = " ",
  ["\u{205F}"] = " ",
  ["\u{3000}"] = " ",
  ["\xE2\x80[\xA8\xA9]"] = "\n",
}
local PUNCTUATION = "[!-/:-@[-`{-~]"
-- What people write in place of what they leave out: "...", "[snip]", "<20 lines omitted>".
local ELLIPSES = { "^[ -/:-@[-`{-~]-%. ?%.", "^[ -/:-@[-`{-~]-\u{2026}", "^\u{22EE}", "^[.:]$" }
local STEMS = "[Ss]nip SNIP [Oo]mitted [Tt]runcated [Ss]kipp [Rr]edacted REDACTED [Rr]emoved cut[^A-Za-z]"
for stem in STEMS:gmatch "%S+" do
  table.insert(ELLIPSES, "^" .. PUNCTUATION .. "[^:]-%f[A-Za-z]" .. stem)
end
local ENTITIES = { lt = "<", gt = ">", amp = "&", quot = '"', nbsp = " ", ["#39"] = "'", ["#x27"] = "'" }
local LONGEST_MARK, LONGEST_FRAME = 60, 160

---Spaces stand in for what is taken from a line's start, so that positions and the widths of lines stay.
---@param margin string with the line end before it
---@return string
local function blanked(margin)
  return "\n" .. (" "):rep(#margin - 1)
end

---@param text string
---@return string # with "\n" for line ends, and one before the first line
function pasted.clean(text)
  text = text:find("\r", 1, true) and text:gsub("\r\n?", "\n") or text
  text = "\n" .. (text:find("\27", 1, true) and text:gsub("\27%[[%d;?]*[A-Za-z]", "") or text):gsub("^\u{FEFF}", "")
  -- A saved JSON file keeps a driver's strings as they are; a web page would have marked more than those.
  if utf8.len(text) ~= #text and text:gsub("\\.", ""):gsub('" : "[^"]*"', ""):find "[\x80-\xFF]" then
    for pattern, replacement in pairs(UNSEEN) do
      text = text:gsub(pattern, replacement)
    end
  end
  -- The source of a web page, and Markdown outside a block of code, have escapes.
  text = (text:find("<pre", 1, true) or text:find("<code", 1, true)) and text:gsub("&(#?[0-9a-z]+);", ENTITIES) or text
  text = text:find "%scl\\_" and text:gsub("\\([][_*#<>])", "%1") or text
  return text:find("\n[ \t]*>") and text:gsub("\n[ \t]*>[ \t>]*", blanked) or text
end

---@param text string
---@param position integer
---@return string # what stands before it on its line
function pasted.before(text, position)
  return ("\n" .. text:sub(math.max(position - LONGEST_FRAME, 1), position - 1)):match "^.*\n%s*(.-)%s*$"
end

---Blanks what the text before a report's word shows to be on every line: a time stamp, a line number, a comment mark.
---@param text string
---@param position integer
---@return string
function pasted.unframed(text, position)
  local before = pasted.before(text, position):gsub("%s*{.*", "")
  if before:sub(-1) == "`" then -- Markdown's inline code
    return (text .. "\n"):gsub("%f[`]`\n", " \n"):sub(1, -2)
  end
  local frame = "\n[ \t]*" .. before:gsub(PUNCTUATION, "%%%0"):gsub("%d+", "%%d+")
  local isFrame = before ~= "" and text:find("^" .. frame, text:find("\n", position, true) or position)
  return isFrame and text:gsub(frame, blanked) or text
end

---A line without its margins, the terminators of strings, and the mark that closes a block of code.
---@param line string
---@return string
function pasted.bare(line)
  line = line:find("\t", 1, true) and line:gsub("\t", "  ") or line
  line = line:find("\0", 1, true) and line:gsub("\0", "") or line
  local bare = line:match("^.*%S", line:match "^ *()") or ""
  return bare:find("[`>]", -1) and (bare:match "^(.*%S) *```$" or bare:match "^(.*%S) *</[a-z]+>$") or bare
end

---@param words string a line or a value
---@return boolean
function pasted.isEllipsis(words)
  if #words > LONGEST_MARK or words:find "^[0-9A-Za-z]" then
    return words == "snip"
  end
  for _, ellipsis in ipairs(ELLIPSES) do
    if words:find(ellipsis) then
      return true
    end
  end
  return false
end

return pasted
