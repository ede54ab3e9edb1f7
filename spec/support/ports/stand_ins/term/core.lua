-- Busted only asks whether to use colours.
return {
  isatty = function()
    return false
  end,
}
