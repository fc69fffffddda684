# A function keeps the policies under which it was defined, and these are otherwise the caller's.
# Under older ones, Ninja misreads the depfile and exports again on every build.
cmake_policy(PUSH)
cmake_policy(VERSION 3.12...3.25)

# noisec_add_kernel(<target> SCRIPT <file> [FORMAT c|object] [NAME <prefix>] [DIMS 2|3]
#                   [FIELDS <name>...] [SET <name>=<value>...] [LOD_SPACING <spacing>]
#                   [TRIPLE <triple>] [CPU <name>] [OPTIONS <option of `noisec export`>...])
#
# Adds a static library that holds a script's exported kernel, and offers its header, <prefix>.h.
# It is exported again when the script or one of its imports changes.
function(noisec_add_kernel target)
    if(CMAKE_VERSION VERSION_LESS 3.20)
        message(FATAL_ERROR "noisec_add_kernel needs CMake 3.20 or later.")
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg ""
        "SCRIPT;FORMAT;NAME;DIMS;LOD_SPACING;TRIPLE;CPU" "FIELDS;SET;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "noisec_add_kernel does not take '${arg_UNPARSED_ARGUMENTS}'.")
    elseif(arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "noisec_add_kernel needs a value after ${arg_KEYWORDS_MISSING_VALUES}.")
    elseif(NOT arg_SCRIPT)
        message(FATAL_ERROR "noisec_add_kernel needs a SCRIPT.")
    endif()

    if(NOISEC_EXECUTABLE)
        set(noisec ${NOISEC_EXECUTABLE})
    elseif(TARGET noisec::cli)
        set(noisec $<TARGET_FILE:noisec::cli>)
    else()
        message(FATAL_ERROR "noisec_add_kernel needs the noisec program. Build it with "
            "-DNOISEC_TOOLS=ON, or give its path in NOISEC_EXECUTABLE.")
    endif()

    if("${arg_NAME}" STREQUAL "")
        string(MAKE_C_IDENTIFIER ${target} arg_NAME)
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/noisec_kernels/${target})
    set(stem ${folder}/${arg_NAME})
    if(NOT arg_FORMAT OR arg_FORMAT STREQUAL "c")
        set(arg_FORMAT c)
        set(code ${stem}.c)
    elseif(NOT arg_FORMAT STREQUAL "object")
        message(FATAL_ERROR "noisec_add_kernel's FORMAT is c or object, not '${arg_FORMAT}'.")
    elseif(CMAKE_CROSSCOMPILING AND NOT arg_TRIPLE)
        message(FATAL_ERROR "noisec_add_kernel needs a TRIPLE to cross-compile an object.")
    elseif(MSVC)
        set(code ${stem}.obj)
    else()
        set(code ${stem}.o)
    endif()
    if(MINGW AND arg_FORMAT STREQUAL "object" AND NOT arg_TRIPLE)
        set(arg_TRIPLE x86_64-w64-mingw32)
    endif()

    cmake_path(ABSOLUTE_PATH arg_SCRIPT NORMALIZE)
    set(call export ${arg_SCRIPT} -o ${code} --depfile ${stem}.d ${arg_OPTIONS})
    set(keywords FORMAT NAME DIMS LOD_SPACING TRIPLE CPU FIELDS SET)
    set(flags format name dims lod-spacing target cpu field set)
    foreach(keyword flag IN ZIP_LISTS keywords flags)
        foreach(value IN LISTS arg_${keyword})
            list(APPEND call --${flag} ${value})
        endforeach()
    endforeach()
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${code} ${stem}.h
        COMMAND ${noisec} ${call}
        DEPENDS ${arg_SCRIPT} ${noisec}
        DEPFILE ${stem}.d
        COMMENT "Exporting the noise kernel ${arg_NAME}"
        VERBATIM)

    add_library(${target} STATIC ${code} ${stem}.h)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    set(language C)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(language CXX)
    endif()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE ${language})
    if(arg_FORMAT STREQUAL "c")
        set_source_files_properties(${code} PROPERTIES LANGUAGE ${language})
        # Exact whatever the project's flags are, and fast in its debug builds too.
        if(MSVC)
            target_compile_options(${target} PRIVATE /fp:precise)
        else()
            target_compile_options(${target} PRIVATE -O2 -fno-fast-math -ffp-contract=off)
            target_link_libraries(${target} PRIVATE $<$<BOOL:${UNIX}>:m>)
        endif()
    endif()
endfunction()

cmake_policy(POP)
