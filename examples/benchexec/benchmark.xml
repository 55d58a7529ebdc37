<?xml version="1.0"?>
<benchmark tool="toolinfo.summbv" timelimit="60 s" memlimit="4 GB" cpuCores="1">
  <rundefinition name="default"/>

  <tasks name="reachability">
    <include>../suite/tasks/*.yml</include>
    <propertyfile>../suite/tasks/unreach-call.prp</propertyfile>
  </tasks>
  <tasks name="memory">
    <include>../suite/tasks/*.yml</include>
    <propertyfile>../suite/tasks/valid-memsafety.prp</propertyfile>
  </tasks>

  <columns>
    <column title="paths">stats.paths</column>
    <column title="reason">reason</column>
  </columns>
</benchmark>
