-- JOCL's device getters whose names differ from those that the property table gives, each with its field.

local getters = {
  getVendorID = "vendorId",
  getCVersion = "openclCVersion",
  getSingleFPConfig = "singleFpConfig",
  getMaxImage2dWidth = "image2dMaxWidth",
  getMaxImage2dHeight = "image2dMaxHeight",
  getMaxImage3dWidth = "image3dMaxWidth",
  getMaxImage3dHeight = "image3dMaxHeight",
  getMaxImage3dDepth = "image3dMaxDepth",
  isAvailable = "available",
  isCompilerAvailable = "compilerAvailable",
  isMemoryUnified = "hostUnifiedMemory",
  isImageSupportAvailable = "imageSupport",
  isLittleEndian = "endianLittle",
  isErrorCorrectionSupported = "errorCorrectionSupport",
}

for element in ("Char Short Int Long Half Float Double"):gmatch "[A-Za-z]+" do
  getters["getPreferred" .. element .. "VectorWidth"] = "preferredVectorWidth" .. element
  getters["getNative" .. element .. "VectorWidth"] = "nativeVectorWidth" .. element
end

return getters
