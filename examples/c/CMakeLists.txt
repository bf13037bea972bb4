cmake_minimum_required(VERSION 3.21)
project(fastttt_example LANGUAGES C)

find_package(fastttt 2.0 REQUIRED)

add_executable(hints hints.c)
target_link_libraries(hints PRIVATE fastttt::static) # or fastttt::shared
