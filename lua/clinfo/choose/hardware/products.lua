-- The table of products: the compute units and the boost clock that their makers state. docs/choosing.md gives the
-- sources. A key is whole words of a device's name, in lower case. Where two clocks are published for one name, the
-- figure lies between them.

---The list part is the units and the MHz.
---@class clinfo.Product: integer[]
---@field slowest integer? the lowest full clock of what is sold under this name, as in laptops
---@field fewest integer? the units of the smallest part that it can be split into

---@type table<string, table<string, clinfo.Product>>
local byVendor = {}

byVendor.NVIDIA = {
  ["gtx 750"] = { 4, 1085 }, ["gtx 750 ti"] = { 5, 1085 },
  ["gtx 950"] = { 6, 1188 }, ["gtx 960"] = { 8, 1178 }, ["gtx 970"] = { 13, 1178 }, ["gtx 980"] = { 16, 1216 },
  ["gtx 980 ti"] = { 22, 1075 }, ["gtx titan x"] = { 24, 1075 },
  ["gt 1030"] = { 3, 1468 }, ["gtx 1050"] = { 5, 1455 }, ["gtx 1050 ti"] = { 6, 1480 }, ["gtx 1060"] = { 10, 1708 },
  ["gtx 1070"] = { 15, 1683 }, ["gtx 1070 ti"] = { 19, 1683 }, ["gtx 1080"] = { 20, 1733 },
  ["gtx 1080 ti"] = { 28, 1582 }, ["titan xp"] = { 30, 1582 }, ["titan v"] = { 80, 1455 },
  ["gtx 1650"] = { 14, 1665, slowest = 1100 }, ["gtx 1650 super"] = { 20, 1725 }, ["gtx 1660"] = { 22, 1785 },
  ["gtx 1660 super"] = { 22, 1785 }, ["gtx 1660 ti"] = { 24, 1770, slowest = 1300 },
  ["rtx 2060"] = { 30, 1680, slowest = 1100 }, ["rtx 2060 super"] = { 34, 1650 },
  ["rtx 2070"] = { 36, 1620, slowest = 1100 }, ["rtx 2070 super"] = { 40, 1770, slowest = 1100 },
  ["rtx 2080"] = { 46, 1710, slowest = 1000 }, ["rtx 2080 super"] = { 48, 1815, slowest = 1000 },
  ["rtx 2080 ti"] = { 68, 1545 }, ["titan rtx"] = { 72, 1770 },
  ["rtx 3050"] = { 20, 1777, slowest = 1470 }, ["rtx 3060"] = { 28, 1777 }, ["rtx 3060 ti"] = { 38, 1665 },
  ["rtx 3070"] = { 46, 1725 }, ["rtx 3070 ti"] = { 48, 1770 }, ["rtx 3080"] = { 68, 1710 },
  ["rtx 3080 ti"] = { 80, 1665 }, ["rtx 3090"] = { 82, 1695 }, ["rtx 3090 ti"] = { 84, 1860 },
  ["rtx 4060"] = { 24, 2460 }, ["rtx 4060 ti"] = { 34, 2540 }, ["rtx 4070"] = { 46, 2475 },
  ["rtx 4070 super"] = { 56, 2475 }, ["rtx 4070 ti"] = { 60, 2610 }, ["rtx 4070 ti super"] = { 66, 2610 },
  ["rtx 4080"] = { 76, 2505 }, ["rtx 4080 super"] = { 80, 2550 }, ["rtx 4090"] = { 128, 2520 },
  ["rtx 5050"] = { 20, 2520 }, ["rtx 5060"] = { 30, 2497 }, ["rtx 5060 ti"] = { 36, 2572 }, ["rtx 5070"] = { 48, 2512 },
  ["rtx 5070 ti"] = { 70, 2452 }, ["rtx 5080"] = { 84, 2617 }, ["rtx 5090"] = { 170, 2407 },
  ["rtx 3050 laptop"] = { 16, 1740, slowest = 990 }, ["rtx 3050 ti laptop"] = { 20, 1695, slowest = 1035 },
  ["rtx 3060 laptop"] = { 30, 1702, slowest = 1282 }, ["rtx 3070 laptop"] = { 40, 1620, slowest = 1290 },
  ["rtx 3070 ti laptop"] = { 46, 1485, slowest = 1035 }, ["rtx 3080 laptop"] = { 48, 1710, slowest = 1245 },
  ["rtx 4050 laptop"] = { 20, 2370, slowest = 1605 }, ["rtx 4060 laptop"] = { 24, 2370, slowest = 1470 },
  ["rtx 4070 laptop"] = { 36, 2175, slowest = 1230 }, ["rtx 4080 laptop"] = { 58, 2280, slowest = 1350 },
  ["rtx a2000"] = { 26, 1200 }, ["rtx a4000"] = { 48, 1560 }, ["rtx a5000"] = { 64, 1695 },
  ["rtx a6000"] = { 84, 1800 }, ["rtx 4000 ada"] = { 48, 2175 }, ["rtx 5000 ada"] = { 100, 2550 },
  ["rtx 6000 ada"] = { 142, 2505 }, ["rtx pro 6000"] = { 188, 2617, fewest = 40 },
  k80 = { 13, 875 }, p100 = { 56, 1329 }, v100 = { 80, 1380 }, ["v100 sxm2"] = { 80, 1530 }, t4 = { 40, 1590 },
  a2 = { 10, 1770 }, a10 = { 72, 1695 }, a40 = { 84, 1740 }, l4 = { 58, 2040 }, l40 = { 142, 2490 },
  l40s = { 142, 2520 }, a30 = { 56, 1440, fewest = 14 }, a100 = { 108, 1410, fewest = 14 },
  h100 = { 132, 1980, fewest = 14 }, ["h100 pcie"] = { 114, 1755, fewest = 14 },
  ["h100 nvl"] = { 132, 1785, fewest = 14 }, h200 = { 132, 1980, fewest = 14 },
  ["h200 nvl"] = { 132, 1785, fewest = 14 }, gh200 = { 132, 1980, fewest = 14 }, b200 = { 148, 1965, fewest = 14 },
}

byVendor.AMD = {
  ["hd 7970"] = { 32, 925, slowest = 800 }, ["r9 270x"] = { 20, 1050 }, ["r9 380"] = { 28, 970 },
  ["r9 390"] = { 40, 1000, slowest = 800 }, ["r9 390x"] = { 44, 1050, slowest = 900 }, ["r9 fury x"] = { 64, 1050 },
  ["rx 460"] = { 14, 1200 }, ["rx 470"] = { 32, 1206 }, ["rx 480"] = { 36, 1266 }, ["rx 550"] = { 8, 1183 },
  ["rx 560"] = { 16, 1275 }, ["rx 570"] = { 32, 1244 }, ["rx 580"] = { 36, 1340 }, ["rx 590"] = { 36, 1545 },
  ["rx vega 56"] = { 56, 1471 }, ["rx vega 64"] = { 64, 1546 }, vii = { 60, 1750 },
  ["pro 555"] = { 12, 850 }, ["pro 555x"] = { 12, 907 }, ["pro 560x"] = { 16, 1004 }, ["pro 5300m"] = { 20, 1250 },
  ["pro 5500m"] = { 24, 1300 },
  ["rx 5500 xt"] = { 22, 1845 }, ["rx 5600 xt"] = { 36, 1560 }, ["rx 5700"] = { 36, 1725 },
  ["rx 5700 xt"] = { 40, 1905 },
  ["rx 6400"] = { 12, 2321 }, ["rx 6500 xt"] = { 16, 2815 }, ["rx 6600"] = { 28, 2491 }, ["rx 6600 xt"] = { 32, 2589 },
  ["rx 6650 xt"] = { 32, 2635 }, ["rx 6700"] = { 36, 2450 }, ["rx 6700 xt"] = { 40, 2581 },
  ["rx 6750 xt"] = { 40, 2600 }, ["rx 6800"] = { 60, 2105 }, ["rx 6800 xt"] = { 72, 2250 },
  ["rx 6900 xt"] = { 80, 2250 }, ["rx 6950 xt"] = { 80, 2310 }, ["pro w6800"] = { 60, 2320 },
  ["rx 7600"] = { 32, 2655 }, ["rx 7600 xt"] = { 32, 2755 }, ["rx 7700 xt"] = { 54, 2544 },
  ["rx 7800 xt"] = { 60, 2430 }, ["rx 7900 gre"] = { 80, 2245 }, ["rx 7900 xt"] = { 84, 2400 },
  ["rx 7900 xtx"] = { 96, 2500 }, ["pro w7800"] = { 70, 2499 }, ["pro w7900"] = { 96, 2495 },
  ["rx 9060 xt"] = { 32, 3130 }, ["rx 9070 gre"] = { 48, 2790 }, ["rx 9070"] = { 56, 2520 },
  ["rx 9070 xt"] = { 64, 2970 }, ["pro r9700"] = { 64, 2920 },
  ["780m"] = { 12, 2700 }, ["8060s"] = { 40, 2900 },
  mi50 = { 60, 1725 }, mi60 = { 64, 1800 }, mi100 = { 120, 1502 }, mi210 = { 104, 1700 }, mi250x = { 110, 1700 },
  mi300a = { 228, 2100, fewest = 38 }, mi300x = { 304, 2100, fewest = 38 }, mi355x = { 256, 2400, fewest = 32 },
}

byVendor.Intel = {
  ["hd graphics 4600"] = { 20, 1200, slowest = 1000 }, ["hd graphics 5500"] = { 24, 900 },
  ["uhd graphics 630"] = { 24, 1150, slowest = 1000 }, ["uhd graphics 770"] = { 32, 1550 },
  ["iris xe graphics"] = { 96, 1350, slowest = 950 },
  a310 = { 96, 2000 }, a380 = { 128, 2050 }, a580 = { 384, 1900 }, a750 = { 448, 2400 }, a770 = { 512, 2400 },
  a370m = { 128, 2050 }, a730m = { 384, 2050 }, a770m = { 512, 2050 },
  b570 = { 144, 2750 }, b580 = { 160, 2850 }, ["pro b50"] = { 128, 2600 }, ["pro b60"] = { 160, 2400 },
  ["140v"] = { 64, 1950 }, ["max 1100"] = { 448, 1550 }, ["max 1550"] = { 1024, 1600, fewest = 448 },
}

byVendor.Apple = {
  m1 = { 8, 1278 }, ["m1 pro"] = { 16, 1296 }, ["m1 max"] = { 32, 1296 }, ["m1 ultra"] = { 64, 1296 },
  m2 = { 10, 1398 }, ["m2 pro"] = { 19, 1398 }, ["m2 max"] = { 38, 1398 }, ["m3 pro"] = { 18, 1398 },
  ["m3 max"] = { 40, 1398 }, m4 = { 10, 1470 }, ["m4 pro"] = { 20, 1470 }, ["m4 max"] = { 40, 1678 },
}

-- AMD's drivers name the chip, and often nothing else. The list part is the chip's names; its unit count tells
-- which of the products it is, and the first stands for the chip where the count does not.
local chips = {
  { "tahiti", "gfx600", products = { "hd 7970" } },
  { "hawaii", "gfx701", products = { "r9 390", "r9 390x" } },
  { "fiji", products = { "r9 fury x" } },
  { "ellesmere", "polaris10", "gfx803", products = { "rx 580", "rx 570", "r9 fury x" } },
  { "vega10", "gfx900", products = { "rx vega 64", "rx vega 56" } },
  { "vega20", "gfx906", products = { "mi50", "mi60" } },
  { "gfx908", products = { "mi100" } },
  { "gfx90a", products = { "mi210", "mi250x" } },
  { "gfx942", products = { "mi300x", "mi300a" } },
  { "gfx950", products = { "mi355x" } },
  { "navi10", "gfx1010", products = { "rx 5700 xt", "rx 5700" } },
  { "navi14", "gfx1012", products = { "rx 5500 xt", "pro 5500m", "pro 5300m" } },
  { "navi21", "gfx1030", products = { "rx 6800 xt", "rx 6800", "rx 6900 xt" } },
  { "navi22", "gfx1031", products = { "rx 6700 xt", "rx 6700" } },
  { "navi23", "gfx1032", products = { "rx 6600 xt", "rx 6600" } },
  { "navi24", "gfx1034", products = { "rx 6500 xt", "rx 6400" } },
  { "navi31", "gfx1100", products = { "rx 7900 xtx", "rx 7900 xt", "rx 7900 gre", "pro w7800" } },
  { "navi32", "gfx1101", products = { "rx 7800 xt", "rx 7700 xt" } },
  { "navi33", "gfx1102", products = { "rx 7600" } },
  { "gfx1103", products = { "780m" } },
  { "gfx1151", products = { "8060s" } },
  { "gfx1200", products = { "rx 9060 xt" } },
  { "gfx1201", products = { "rx 9070 xt", "rx 9070", "rx 9070 gre" } },
}

return { byVendor = byVendor, chips = chips }
