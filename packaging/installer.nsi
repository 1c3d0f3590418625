; The Windows installer. installer.py defines VERSION, SOURCE, ICON, OUTPUT and REMOVALS.
; It installs for one user, so it asks for no administrator's rights.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\LateBrake"
Name "LateBrake"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\LateBrake"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "LateBrake ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "LateBrake"
VIAddVersionKey FileDescription "LateBrake installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\latebrake.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
  ; An older version's files must not linger beside this one's, and only its own uninstaller knows them all.
  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  ${If} $0 == $INSTDIR
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\LateBrake.lnk" "$INSTDIR\latebrake.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName "LateBrake"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\latebrake.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

; Only the files that were installed go: the folder may hold others, and saves are kept.
Section Uninstall
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\LateBrake.lnk"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
