import{a as o}from"/static/chunk-FVLRZ6IK.js";import"/static/chunk-IEEQ4HHB.js";export{o as QrCode};
