<project><artifactId>parcels</artifactId></project>
