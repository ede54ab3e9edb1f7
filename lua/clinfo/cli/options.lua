-- The options of lua-clinfo, as data. The parser and --help come from this table.

---@class clinfo.CommandOption
---@field [integer] string its spellings, the main one first
---@field help string
---@field key string the setting that it changes
---@field set? any what a plain flag makes of that setting; true unless given
---@field values? string[] placeholders for the words that follow it; one in brackets may be left out
---@field takesRest? boolean all the words after it are its value, options too
---@field repeats? boolean the setting collects a list
---@field action? boolean it chooses what the command does, so at most one such option may stand
---@field with? table<string, true> the actions that it applies to, if not all

local REPORT = { report = true }

---@type clinfo.CommandOption[]
return {
  { "--human", key = "format", set = "human", with = REPORT, help = "labels for people (the default)" },
  { "--raw", key = "format", set = "raw", with = REPORT, help = "OpenCL's own names for properties and values" },
  { "--amd", key = "format", set = "amd", with = REPORT, help = "the layout of AMD's CLInfo" },
  { "--json", key = "json", help = "one line of JSON, for a report or any action" },
  { "--list", "-l", key = "list", with = REPORT, help = "only the names of platforms and devices" },
  {
    "--prop",
    key = "properties",
    values = { "TEXT" },
    repeats = true,
    with = REPORT,
    help = "only properties with TEXT in their name; may be repeated",
  },
  {
    "--device",
    "-d",
    key = "devices",
    values = { "P:D" },
    repeats = true,
    with = { report = true, bench = true },
    help = "only device D of platform P; may be repeated",
  },
  { "--all-props", "-a", key = "all", set = "try", with = REPORT, help = "try every property, show those that work" },
  { "--always-all-props", "-A", key = "all", set = "show", with = REPORT, help = "as -a, and show failures too" },
  { "--offline", key = "offline", with = REPORT, help = "add AMD's offline devices" },
  { "--null-platform", key = "nullPlatform", with = REPORT, help = "add the NULL platform as a last platform" },
  { "--select", key = "select", values = { "SELECTOR" }, action = true, help = 'print the best device; "" means any' },
  { "--rank", key = "rank", values = { "[SELECTOR]" }, action = true, help = "rank the devices, with reasons" },
  { "--measure", key = "measure", with = { select = true, rank = true }, help = "select or rank by a benchmark" },
  {
    "--exec",
    key = "exec",
    values = { "COMMAND", "[ARG...]" },
    takesRest = true,
    with = { select = true },
    help = "after --select: run a program on that device",
  },
  { "--bench", key = "bench", action = true, help = "measure FLOP/s, bandwidth and latency" },
  { "--doctor", key = "doctor", action = true, help = "find what is wrong with this OpenCL installation" },
  {
    "--require",
    key = "required",
    values = { "SELECTOR" },
    repeats = true,
    with = { doctor = true },
    help = "with --doctor: a working device must pass it; may be repeated",
  },
  { "--diff", key = "diff", values = { "OLD", "NEW" }, action = true, help = "what changed between two saved reports" },
  {
    "--from",
    key = "from",
    values = { "PATH" },
    repeats = true,
    with = { report = true, select = true, rank = true, doctor = true },
    help = "use a saved report, or a folder of them; - is standard input; may be repeated",
  },
  { "--timeout", key = "timeout", values = { "SECONDS" }, help = "leave out a driver that takes longer (10)" },
  { "--help", "-h", "-?", key = "help", help = "show this help" },
  { "--version", "-v", key = "version", help = "show the version" },
}
