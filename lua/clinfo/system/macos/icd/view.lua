-- Apple's framework has no registered drivers, so there is none to hide.

---@return clinfo.DriverView
return function()
  return {}
end
