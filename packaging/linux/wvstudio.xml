<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wvstudio-project">
    <comment>wvstudio project</comment>
    <comment xml:lang="zh_CN">wvstudio 项目</comment>
    <sub-class-of type="application/zip"/>
    <icon name="wvstudio"/>
    <glob pattern="*.wvs"/>
  </mime-type>
</mime-info>
