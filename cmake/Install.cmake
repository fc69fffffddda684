# The install rules, and the files by which CMake and pkg-config find the result. None of them names
# the prefix, so the installed tree can be moved.
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/generated/install)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/noisec)

foreach(dir LIBDIR INCLUDEDIR)
    file(RELATIVE_PATH pkg_config_${dir}
        ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${dir}})
    string(REGEX REPLACE "/$" "" pkg_config_${dir} ${pkg_config_${dir}})
endforeach()

foreach(library IN LISTS libraries)
    set(target noisec_${library}_shared)
    install(TARGETS ${target} EXPORT noisec INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(file ${target} OUTPUT_NAME)
    get_target_property(summary ${target} NOISEC_SUMMARY)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/noisec.pc.in ${generated}/${file}.pc @ONLY)
    install(FILES ${generated}/${file}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()
if(TARGET noisec::cli)
    install(TARGETS noisec EXPORT noisec_cli)
    install(EXPORT noisec_cli NAMESPACE noisec:: FILE noisecCliTargets.cmake
        DESTINATION ${package_dir})
endif()

if(WIN32)
    # A DLL has only the C API.
    install(DIRECTORY include/noisec TYPE INCLUDE FILES_MATCHING PATTERN *.h)
else()
    install(DIRECTORY include/noisec TYPE INCLUDE)
endif()
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)
install(FILES README.md TYPE DOC)
install(DIRECTORY ${licence_dir} TYPE DOC)
if(TARGET noisec::cli AND NOT NOISEC_WHY_NO_DESIGNER)
    install(FILES ${PROJECT_BINARY_DIR}/tools/designer/page/licences.txt
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/program RENAME designer-page.txt)
endif()

install(EXPORT noisec NAMESPACE noisec:: FILE noisecTargets.cmake DESTINATION ${package_dir})
configure_file(${CMAKE_CURRENT_LIST_DIR}/noisecConfig.cmake.in ${generated}/noisecConfig.cmake @ONLY)
write_basic_package_version_file(${generated}/noisecVersionCheck.cmake
    COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/AddKernel.cmake ${generated}/noisecConfig.cmake
    ${CMAKE_CURRENT_LIST_DIR}/noisecConfigVersion.cmake ${generated}/noisecVersionCheck.cmake
    DESTINATION ${package_dir})
