-- Who may require or include whom. scripts/check-layers holds the source to it.

---@class clinfo.Layers
---@field lua table<string, integer> the layer of each folder or file in lua/clinfo/
---@field c table<string, integer> the layer of each folder or file in csrc/
---@field forwarders table<string, table<string, string>> by file and public method, the higher module that it calls
---@field namesPaths table<string, string> the files outside system/ that seem to know the system, each with the reason
---@field loadsOnDemand table<string, string> the files that may require inside a function, each with the reason
return {
  lua = {
    cli = 7,
    init = 6,
    doctor = 5, help = 5,
    algorithms = 4, measure = 4, compat = 4, npy = 4,
    compute = 3, reports = 3,
    choose = 2, icd = 2,
    model = 1,
    errors = 0, base = 0, system = 0,
  },

  c = { core = 6, drivers = 5, host = 4, compute = 3, query = 2, base = 1, os = 0 },

  forwarders = {
    ["model/device.lua"] = {
      ["fields.pci"] = "clinfo.choose.hardware.identity",
      ["fields.architecture"] = "clinfo.choose.hardware",
      ["fields.discrete"] = "clinfo.choose.hardware",
      ["Device:getPeakFlops"] = "clinfo.choose.peak",
      ["Device:getFreeMemory"] = "clinfo.choose.free_memory",
      ["Device:benchmark"] = "clinfo.measure.benchmark",
      ["Device:createSubDevices"] = "clinfo.compute.subdevices",
      ["Device:release"] = "clinfo.compute.subdevices",
      ["Device:createCommandQueue"] = "clinfo.compute.context",
    },
    ["model/machine.lua"] = {
      ["Machine:select"] = "clinfo.choose.rank",
      ["Machine:rank"] = "clinfo.choose.rank",
      ["Machine:save"] = "clinfo.reports.write.save",
    },
    ["model/lists.lua"] = { ["lists.filter"] = "clinfo.choose.selector" },
    ["compute/algorithms.lua"] = {
      ["Algorithms.map"] = "clinfo.algorithms.map",
      ["Algorithms.sum"] = "clinfo.algorithms.reduce",
      ["Algorithms.mean"] = "clinfo.algorithms.reduce",
      ["Algorithms.variance"] = "clinfo.algorithms.reduce",
      ["Algorithms.min"] = "clinfo.algorithms.reduce",
      ["Algorithms.max"] = "clinfo.algorithms.reduce",
      ["Algorithms.reduce"] = "clinfo.algorithms.reduce",
      ["Algorithms.scan"] = "clinfo.algorithms.scan",
      ["Algorithms.filter"] = "clinfo.algorithms.filter",
      ["Algorithms.sort"] = "clinfo.algorithms.sort",
      ["Algorithms.histogram"] = "clinfo.algorithms.histogram",
      ["Algorithms.random"] = "clinfo.algorithms.random",
      ["Algorithms.matmul"] = "clinfo.algorithms.matmul",
    },
    ["compute/array.lua"] = { ["Array:save"] = "clinfo.npy.save" },
    ["compute/queue.lua"] = {
      ["Queue:profile"] = "clinfo.measure.profiling.profile",
      ["Queue:tune"] = "clinfo.measure.profiling.tune",
      ["Queue:tuneProgram"] = "clinfo.measure.tuner",
    },
  },

  namesPaths = { ["model/quirks.lua"] = "folders that exist only inside a driver's compiler" },

  loadsOnDemand = {
    ["init.lua"] = 'the facade: `require "clinfo"` loads nothing else',
    ["system/init.lua"] = "only this system's parts are loaded",
    ["cli/init.lua"] = "the command's facade: a run loads one action",
    ["icd/isolate/init.lua"] = "only a failure needs the search for its culprit",
    ["reports/write/init.lua"] = "the writers' facade: a report loads only that of its format",
    ["model/machine.lua"] = "only a choice from a saved report has doubts",
    ["icd/isolate/job.lua"] = "a child's job names its module",
    ["reports/read/json_syntax.lua"] = "dkjson is optional: only reading JSON needs it",
  },
}
