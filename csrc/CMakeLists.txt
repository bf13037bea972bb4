# Builds and installs libfastttt, static and shared, with its header, a pkg-config file and a
# CMake package. The targets are fastttt::static and fastttt::shared.
cmake_minimum_required(VERSION 3.21)

file(STRINGS fastttt.h version REGEX "^#define TTT_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(fastttt VERSION ${version} LANGUAGES C
        DESCRIPTION "A fast, exact engine for tic-tac-toe and k in a row")

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Some systems keep threads in a library of their own, as glibc did before 2.34.
set(THREADS_PREFER_PTHREAD_FLAG ON)
if(NOT CMAKE_C_FLAGS MATCHES "-DTTT_NO_THREADS")
  find_package(Threads REQUIRED)
  set(threads Threads::Threads)
  set(find_threads "include(CMakeFindDependencyMacro)\nfind_dependency(Threads)\n")
endif()
if(CMAKE_USE_PTHREADS_INIT)
  set(thread_flag -pthread)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fastttt_static STATIC ${sources})
add_library(fastttt_shared SHARED ${sources})

# A parent project sees the public header alone: base/table.h might shadow its own.
configure_file(fastttt.h include/fastttt.h COPYONLY)

foreach(kind static shared)
  add_library(fastttt::${kind} ALIAS fastttt_${kind})
  set_target_properties(fastttt_${kind} PROPERTIES
    EXPORT_NAME ${kind}
    OUTPUT_NAME fastttt
    C_STANDARD 11
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(fastttt_${kind} PRIVATE ${threads})
  target_include_directories(fastttt_${kind}
    PRIVATE ${PROJECT_SOURCE_DIR}
    INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

target_compile_definitions(fastttt_shared PRIVATE TTT_BUILD_SHARED)
set_target_properties(fastttt_shared PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(MSVC)
  # The DLL's import library is fastttt.lib already.
  set_target_properties(fastttt_static PROPERTIES OUTPUT_NAME fastttt_static)
endif()

install(TARGETS fastttt_static fastttt_shared EXPORT fastttt)
install(FILES fastttt.h TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/fastttt)
write_basic_package_version_file(fastttt-config-version.cmake COMPATIBILITY SameMajorVersion)
file(WRITE ${PROJECT_BINARY_DIR}/fastttt-config.cmake
     "${find_threads}include(\${CMAKE_CURRENT_LIST_DIR}/fastttt-targets.cmake)\n")
install(EXPORT fastttt NAMESPACE fastttt:: FILE fastttt-targets.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/fastttt-config.cmake
              ${PROJECT_BINARY_DIR}/fastttt-config-version.cmake DESTINATION ${package_dir})

# Relative to the pkg-config file, so that it holds under whatever prefix is chosen at install.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(fastttt.pc.in fastttt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/fastttt.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
