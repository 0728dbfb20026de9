@echo off
rem Makes a double-click on a .t3r file open it in the tetris3d.exe beside this script, for this user only.
rem `register-replays remove` undoes that.
setlocal
set "classes=HKCU\Software\Classes"
if /i "%~1"=="remove" (
  reg delete "%classes%\.t3r" /f
  reg delete "%classes%\Tetris3D.Replay" /f
  exit /b
)
reg add "%classes%\.t3r" /ve /d "Tetris3D.Replay" /f || exit /b 1
reg add "%classes%\Tetris3D.Replay" /ve /d "Tetris 3D replay" /f || exit /b 1
reg add "%classes%\Tetris3D.Replay\DefaultIcon" /ve /d "%~dp0tetris3d.exe,0" /f || exit /b 1
reg add "%classes%\Tetris3D.Replay\shell\open\command" /ve /d "\"%~dp0tetris3d.exe\" \"%%1\"" /f
