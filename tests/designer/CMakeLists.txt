# The page's tests are in tools/designer/page/tests, and run in the build's copy of that folder.
if(NOISEC_WHY_NO_DESIGNER)
    add_test(NAME designer.SaysWhyItCannotRun COMMAND noisec designer world.noise)
    set_tests_properties(designer.SaysWhyItCannotRun PROPERTIES
        PASS_REGULAR_EXPRESSION "error: this noisec was built without the designer, because [a-zA-Z]")
    return()
endif()

set(page ${PROJECT_SOURCE_DIR}/tools/designer/page)
set(page_copy ${PROJECT_BINARY_DIR}/tools/designer/page)
set(tools ${page_copy}/node_modules/.bin)

add_test(NAME designer.types COMMAND ${NOISEC_NODE} ${tools}/tsc --strict
    WORKING_DIRECTORY ${page_copy})
add_test(NAME designer.lint_and_format COMMAND ${NOISEC_NODE} ${tools}/biome ci --error-on-warnings
    WORKING_DIRECTORY ${page})

set(playwright ${NOISEC_NODE} ${tools}/playwright test)
add_test(NAME designer.browser COMMAND ${playwright} --project=tests --grep-invert @slow
    WORKING_DIRECTORY ${page_copy})
add_test(NAME designer.browser_slow COMMAND ${playwright} --project=tests --grep @slow --workers=2
    CONFIGURATIONS full WORKING_DIRECTORY ${page_copy})
set(environment NOISEC=$<TARGET_FILE:noisec> NOISEC_SOURCE_DIR=${PROJECT_SOURCE_DIR}
    NOISEC_BACKEND=$<IF:$<BOOL:${NOISEC_JIT}>,jit,simd> CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
if(TARGET noisec_jit_shared)
    list(APPEND environment NOISEC_LIBRARY=$<TARGET_FILE:noisec_jit_shared>)
endif()
set_tests_properties(designer.browser designer.browser_slow PROPERTIES
    ENVIRONMENT "${environment}" RESOURCE_LOCK playwright)
set_tests_properties(designer.browser_slow PROPERTIES PROCESSORS 2 TIMEOUT 3600)

foreach(job bench pictures)
    add_custom_target(designer_${job}
        COMMAND ${CMAKE_COMMAND} -E env ${environment} ${playwright} --project=${job}
        WORKING_DIRECTORY ${page_copy} USES_TERMINAL VERBATIM)
    add_dependencies(designer_${job} noisec)
endforeach()
