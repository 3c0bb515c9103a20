<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="2" tileheight="2" margin="1" spacing="1" tilecount="4" columns="2">
 <image source="spaced.png" width="6" height="6"/>
 <tile id="2">
  <properties>
   <property name="radius" type="float" value="4"/>
   <property name="color" type="color" value="#ffff8000"/>
  </properties>
  <animation>
   <frame tileid="2" duration="700"/>
   <frame tileid="3" duration="300"/>
  </animation>
 </tile>
</tileset>
