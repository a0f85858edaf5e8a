<project><artifactId>billing</artifactId></project>
