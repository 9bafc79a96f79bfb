@echo off
rem The command line of an installed Belfry. Add this folder to your PATH.
if "%~1"=="" start "" "%~dp0..\..\Belfry.exe" & exit /b
"%~dp0..\..\Belfry.exe" --log-level=3 --cli -- %*
