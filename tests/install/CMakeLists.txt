# Each builds Sconce afresh, so CI runs them in one configuration only.
foreach(way installed fetched)
  add_test(NAME install/${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${way})
  set_tests_properties(install/${way} PROPERTIES LABELS install COST 100)
endforeach()
