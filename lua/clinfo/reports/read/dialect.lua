-- What the forms that are written line by line have in common: a table from each label to the meaning of its line.
local layout = require "clinfo.reports.format.layout"
local properties = require "clinfo.model.properties"
local values = require "clinfo.reports.read.values"

---@alias clinfo.Answers table<string, any> a platform, a device or the loader in a description

---@class clinfo.Description
---@field shownBits? table<string, integer> of a report whose form cannot tell every bit, as in its dialect

---@class clinfo.Entry
---@field role string "platform", "device" or "loader" for properties; else its part in the outline (see outline.lua)
---@field name? string the first property on the line
---@field read? fun(value: string, answers: clinfo.Answers): boolean? stores the value; false if it cannot be read
---@field continue? fun(line: string, answers: clinfo.Answers): boolean? takes a line without a label that adds to it
---@field under? table<string, clinfo.Entry> the labels that have a meaning only below this line
---@field mask? integer the bits that the lines below it must all tell
---@field bit? integer the line, which stands under another, says whether this bit is set
---@field optional? boolean its bits may be told in part, and then count for nothing
---@field isProbe? boolean its answer comes from building a kernel
---@field isExtensions? boolean it is a plain list of extensions
---@field isListOfNames? boolean clinfo's versions differ in the names, so an unreadable value is no sign of damage

---@class clinfo.Dialect
---@field entries table<string, clinfo.Entry> by label
---@field split fun(line: string): string, string the label and the value of a line
---@field splitCollapsed? fun(line: string, under: table?): string, string the same where runs of spaces were made one
---@field empty? string what stands for an empty value
---@field garbled? table<string, true> its labels with one character left out, once they were needed
---@field first table<string, true> the properties with which a platform and a device begin
---@field beforeProbe table<string, true> the properties after which a version may build its test kernel
---@field shownBits table<string, integer> the bits that it can tell, for bit fields of which it cannot tell all

local dialect = {
  -- Of clinfo's own forms.
  FIRST = { CL_PLATFORM_NAME = true, CL_DEVICE_NAME = true },
  BEFORE_PROBE = {
    CL_DEVICE_MAX_WORK_GROUP_SIZE = true,
    CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD = true,
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = true,
    CL_DEVICE_COMPILER_AVAILABLE = true, -- where older versions have it
  },
}

---Whether a property is spelt as a list of names or handles. CL_DEVICE_TYPE does not count: it must be readable,
---since choosing a device needs it. This also drops the floating-point atomics of clinfo's raw form, which misnames
---them and repeats the global ones in place of the local ones.
---@param row clinfo.Property
---@return boolean
local function isListOfNames(row)
  local kind, show = (row.type.element or row.type).kind, layout.lineOf[row.name].show
  local isList = row.type.kind == "list" and (kind == "enum" or show == "handles" or show == "interops")
  return isList or row.type.kind == "bits" and row.name ~= "CL_DEVICE_TYPE"
end

---The entry of a line that holds one property.
---@param name string
---@param read? clinfo.ValueReader for a spelling that only this dialect has
---@return clinfo.Entry
function dialect.property(name, read)
  local row = properties.byName[name]
  return {
    role = row.kind,
    name = row.name,
    isProbe = row.probe,
    isExtensions = row.type.name == "extensions",
    isListOfNames = isListOfNames(row),
    read = function(value, answers)
      answers[row.name] = values.read(row, value, read)
      return answers[row.name] ~= nil
    end,
  }
end

---The entry of a line below which each bit has a line that says "Yes" or "No".
---@param name string
---@return clinfo.Entry
function dialect.checklist(name)
  local row = properties.byName[name]
  return {
    role = row.kind,
    name = name,
    under = {},
    mask = 0,
    read = function(value, answers)
      answers[name] = values.failure(value, row)
      return true
    end,
  }
end

---@param checklist clinfo.Entry
---@param label string
---@param bit integer
function dialect.addBit(checklist, label, bit)
  checklist.under[label], checklist.mask = { role = "bit", bit = bit }, checklist.mask | bit
end

return dialect
