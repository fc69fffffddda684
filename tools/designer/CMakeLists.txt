# Adds the designer to the noisec program, or else the reason why it is left out. npm works in a copy
# of page/, so that nothing is written to the source tree.
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(page_copy ${CMAKE_CURRENT_BINARY_DIR}/page)

function(noisec_find_httplib)
    find_package(httplib QUIET CONFIG)
    if(NOT httplib_FOUND)
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
        endif()
        if(httplib_CFLAGS MATCHES OPENSSL_SUPPORT)
            # Its header then calls OpenSSL, which its package does not say.
            find_package(OpenSSL REQUIRED COMPONENTS Crypto)
            target_link_libraries(PkgConfig::httplib INTERFACE OpenSSL::Crypto)
        endif()
        if(TARGET PkgConfig::httplib)
            add_library(httplib::httplib ALIAS PkgConfig::httplib)
        endif()
    endif()
endfunction()

# Sets `why_not` if the packages cannot be had.
function(noisec_install_page_packages)
    set(kinds --omit=dev)
    if(NOISEC_TESTS)
        set(kinds --include=dev)
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
        ${page}/package.json ${page}/package-lock.json)
    file(SHA256 ${page}/package-lock.json lock)
    set(stamp ${page_copy}/node_modules/.installed-${lock}${kinds})
    if(EXISTS ${stamp})
        return()
    endif()

    message(STATUS "Installing the designer's npm packages")
    file(COPY ${page}/package.json ${page}/package-lock.json ${page}/.npmrc DESTINATION ${page_copy})
    execute_process(
        COMMAND ${NOISEC_NPM} ci ${kinds} --prefer-offline --fetch-retries=0 --loglevel=error
        WORKING_DIRECTORY ${page_copy} TIMEOUT 600
        RESULT_VARIABLE failure OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failure)
        message(NOTICE "${errors}")
        set(why_not "npm could not install its page's packages" PARENT_SCOPE)
    else()
        file(TOUCH ${stamp})
    endif()
endfunction()

set(why_not "")
if(NOISEC_DESIGNER)
    noisec_find_httplib()
    find_program(NOISEC_NODE NAMES node nodejs)
    find_program(NOISEC_NPM npm)
    if(NOISEC_NODE)
        execute_process(COMMAND ${NOISEC_NODE} -p process.versions.node OUTPUT_VARIABLE node_version)
    endif()
    if(NOT NOISEC_NPM OR NOT node_version VERSION_GREATER_EQUAL 18)
        set(why_not "Node.js 18 or later, with npm, was not found")
    elseif(NOT TARGET httplib::httplib)
        set(why_not "cpp-httplib was not found")
    else()
        noisec_install_page_packages()
    endif()
    if(why_not)
        message(WARNING "noisec will have no designer, because ${why_not}.")
        string(APPEND why_not ". Mend that, then configure and build again")
    endif()
else()
    set(why_not "NOISEC_DESIGNER was OFF")
endif()
set(NOISEC_WHY_NO_DESIGNER "${why_not}" CACHE INTERNAL "Empty if the designer is built")

add_library(noisec_designer OBJECT)
noisec_configure_target(noisec_designer)
target_include_directories(noisec_designer PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(noisec PRIVATE noisec_designer)
if(why_not)
    configure_file(server/unavailable.cpp.in unavailable.cpp @ONLY)
    target_sources(noisec_designer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/unavailable.cpp)
    return()
endif()

file(GLOB page_settings CONFIGURE_DEPENDS ${page}/*.json ${page}/*.mjs ${page}/*.ts)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/* ${page}/tests/*)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.noise
    ${PROJECT_SOURCE_DIR}/examples/*_mask.png)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -E rm -rf src tests
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${page}/src src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${page}/tests tests
    COMMAND ${CMAKE_COMMAND} -E copy ${page_settings} .
    COMMAND ${NOISEC_NODE} build.mjs ${PROJECT_SOURCE_DIR}/examples bundled.cpp
    COMMAND ${CMAKE_COMMAND} -E copy_if_different bundled.cpp ${embedded}
    DEPENDS ${page_settings} ${page_sources} ${examples}
    WORKING_DIRECTORY ${page_copy}
    COMMENT "Bundling the designer's page"
    VERBATIM)
add_custom_target(noisec_designer_page DEPENDS ${embedded})
add_dependencies(noisec_designer noisec_designer_page)

add_subdirectory(server)
target_sources(noisec_designer PRIVATE ${embedded} server/guard.cpp server/serve.cpp)
target_compile_options(noisec_designer PRIVATE -O1)
target_link_libraries(noisec_designer PRIVATE noisec_designer_api httplib::httplib)
