# The target noisec_vsix packs the VS Code extension. As for the designer, npm works in a copy.
if(NOISEC_WHY_NO_DESIGNER OR CMAKE_CROSSCOMPILING)
    return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
add_executable(noisec_grammar EXCLUDE_FROM_ALL grammar.cpp)
noisec_configure_target(noisec_grammar)
target_compile_options(noisec_grammar PRIVATE -O0)
target_link_libraries(noisec_grammar PRIVATE noisec_compiler fmt::fmt nlohmann_json::nlohmann_json)

set(packages .npmrc package.json package-lock.json)
set(sources README.md build.mjs extension.ts language-configuration.json tsconfig.json
    ../designer/page/licences.mjs)
list(TRANSFORM packages PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_custom_command(OUTPUT installed.stamp
    COMMAND ${CMAKE_COMMAND} -E copy ${packages} .
    COMMAND ${NOISEC_NPM} ci --include=dev --prefer-offline --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed.stamp
    DEPENDS ${packages}
    COMMENT "Installing the extension's npm packages"
    VERBATIM)

set(vsix ${PROJECT_BINARY_DIR}/noisec.vsix)
add_custom_command(OUTPUT ${vsix}
    COMMAND ${CMAKE_COMMAND} -E copy ${sources} .
    COMMAND noisec_grammar noise.tmLanguage.json
    COMMAND ${NOISEC_NODE} build.mjs ${PROJECT_VERSION}
    COMMAND ${CMAKE_COMMAND} -E chdir package ${CMAKE_COMMAND} -E tar cf ${vsix} --format=zip
        [Content_Types].xml extension.vsixmanifest extension
    DEPENDS ${sources} installed.stamp noisec_grammar
    COMMENT "Packing the VS Code extension"
    VERBATIM)
if(NOISEC_TESTS)
    set(always ALL)
endif()
add_custom_target(noisec_vsix ${always} DEPENDS ${vsix})
