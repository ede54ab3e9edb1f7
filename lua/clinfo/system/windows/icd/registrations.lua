-- The drivers that are registered on Windows.
local filenames = require "clinfo.icd.filenames"

return { SOURCES = { filenames.list } }
