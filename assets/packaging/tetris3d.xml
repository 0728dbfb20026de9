<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tetris3d-replay">
    <comment>Tetris 3D replay</comment>
    <icon name="tetris3d"/>
    <glob pattern="*.t3r"/>
    <magic><match type="string" offset="0" value="T3DR"/></magic>
  </mime-type>
</mime-info>
