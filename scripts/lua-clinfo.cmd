@lua "%~dp0lua-clinfo" %*
