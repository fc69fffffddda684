# The linker keeps any one copy of a weak symbol. If an object built for AVX defined one that other
# objects share, such as an inline function of the standard library, its copy could be the one kept,
# and crash an older CPU. So each weak function of OBJECT must name LEVEL's own xsimd architecture.
# Shared tables (nm's V and u) are harmless: they hold no instructions. In an object for Windows,
# a weak function is a T.
execute_process(COMMAND ${NM} --demangle --defined-only ${OBJECT}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "${LEVEL}_instructions")
    message(FATAL_ERROR "${OBJECT} is not the object of ${LEVEL}")
endif()

# Brackets would stop a CMake list from splitting.
string(REGEX REPLACE "[][;]" "_" symbols "\n${symbols}")
string(REGEX MATCHALL "\n[0-9a-f]+ [TW] [^\n]*" shared "${symbols}")
list(FILTER shared EXCLUDE REGEX "xsimd::${LEVEL}")
if(shared)
    list(JOIN shared "" shared)
    message(FATAL_ERROR "${OBJECT} defines weak functions that other objects may share:${shared}")
endif()
