# Generates the parser of grammar/Noise.g4, as the object library noisec_parser, and sets
# antlr_library to what it links.

# Some systems give the runtime no CMake package, so its files are looked for.
find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIBRARY antlr4-runtime REQUIRED)
find_library(ANTLR4_ARCHIVE libantlr4-runtime.a)
set(runtime_version 4.9.2)
if(EXISTS ${ANTLR4_INCLUDE_DIR}/Version.h)
    file(STRINGS ${ANTLR4_INCLUDE_DIR}/Version.h minor REGEX "^#define ANTLRCPP_VERSION_MINOR ")
    string(REGEX REPLACE ".* " "4." runtime_version "${minor}")
elseif(EXISTS ${ANTLR4_INCLUDE_DIR}/support/Casts.h)
    set(runtime_version 4.9.3)
endif()

find_program(ANTLR4_TOOL antlr4 REQUIRED)

execute_process(COMMAND ${ANTLR4_TOOL} OUTPUT_VARIABLE banner ERROR_VARIABLE banner)
if(NOT banner MATCHES "Version ([0-9.]+)")
    message(FATAL_ERROR "${ANTLR4_TOOL} does not run; is Java installed? It said:\n${banner}")
endif()
set(tool_version ${CMAKE_MATCH_1})

# What a generated parser needs of the runtime changed with each of these versions.
unset(NOISEC_ANTLR_WANTED CACHE)
foreach(change 4.9.3 4.10 4.11)
    if((tool_version VERSION_LESS change AND runtime_version VERSION_GREATER_EQUAL change) OR
       (runtime_version VERSION_LESS change AND tool_version VERSION_GREATER_EQUAL change))
        set(NOISEC_ANTLR_WANTED ${runtime_version} CACHE INTERNAL "The tool that ./dev should get")
        message(FATAL_ERROR
            "The ANTLR tool is version ${tool_version}, which does not suit its C++ runtime "
            "${runtime_version}. Give a tool of the runtime's version, with -DANTLR4_TOOL=FILE.")
    endif()
endforeach()

set(parser_dir ${PROJECT_BINARY_DIR}/generated/parser)
set(parser_files NoiseLexer.cpp NoiseLexer.h NoiseParser.cpp NoiseParser.h)
list(TRANSFORM parser_files PREPEND ${parser_dir}/)
if(tool_version VERSION_LESS 4.10)
    set(keep_statics_script ${CMAKE_CURRENT_LIST_DIR}/KeepParserStatics.cmake)
    list(JOIN parser_files $<SEMICOLON> joined_files)
    set(keep_statics COMMAND ${CMAKE_COMMAND} -DFILES=${joined_files} -P ${keep_statics_script})
endif()
add_custom_command(
    OUTPUT ${parser_files}
    COMMAND ${ANTLR4_TOOL} -Dlanguage=Cpp -Werror -no-listener -no-visitor -encoding UTF-8
            -package noisec::syntax -o ${parser_dir} Noise.g4
    ${keep_statics}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/grammar
    DEPENDS ${PROJECT_SOURCE_DIR}/grammar/Noise.g4 ${keep_statics_script}
    COMMENT "Generating the parser"
    VERBATIM)

add_library(noisec_parser OBJECT ${parser_files})
target_compile_features(noisec_parser PRIVATE cxx_std_20)
set_target_properties(noisec_parser PROPERTIES
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(noisec_parser PRIVATE -fno-char8_t -w)
target_include_directories(noisec_parser SYSTEM PUBLIC ${parser_dir} ${ANTLR4_INCLUDE_DIR})
if(runtime_version VERSION_LESS 4.10)
    set_property(SOURCE frontend/syntax/recognizers.cpp
        APPEND PROPERTY COMPILE_DEFINITIONS NOISEC_OLD_ANTLR)
endif()

# Debian's archive is not built to go into a shared library, so only the program carries it.
set(antlr_library ${ANTLR4_LIBRARY})
if(ANTLR4_ARCHIVE)
    noisec_static_or_shared(antlr_library
        $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${ANTLR4_ARCHIVE},${ANTLR4_LIBRARY}>
        ${ANTLR4_LIBRARY})
endif()
