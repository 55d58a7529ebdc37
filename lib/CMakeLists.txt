# In layers: a folder uses only those before it.
foreach(component support term solver program frontend memory exec runtime inputs validate report)
  add_subdirectory(${component})
endforeach()
