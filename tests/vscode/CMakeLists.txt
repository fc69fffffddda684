if(NOT TARGET noisec_vsix)
    return()
endif()

# The checkers are among the designer's packages.
set(tools ${PROJECT_BINARY_DIR}/tools/designer/page/node_modules/.bin)
set(extension ${PROJECT_SOURCE_DIR}/tools/vscode)
set(extension_copy ${PROJECT_BINARY_DIR}/tools/vscode)

add_test(NAME vscode.types COMMAND ${NOISEC_NODE} ${tools}/tsc --strict
    WORKING_DIRECTORY ${extension_copy})
add_test(NAME vscode.lint_and_format COMMAND ${NOISEC_NODE} ${tools}/biome ci --error-on-warnings
    WORKING_DIRECTORY ${extension})
add_test(NAME vscode.package COMMAND ${NOISEC_NODE} ${extension}/package.test.mjs
    WORKING_DIRECTORY ${extension_copy})
set_tests_properties(vscode.package PROPERTIES ENVIRONMENT
    "CMAKE=${CMAKE_COMMAND};VSIX=${PROJECT_BINARY_DIR}/noisec.vsix")
