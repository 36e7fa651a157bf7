import{a as o}from"/static/chunk-THSYJDSH.js";import"/static/chunk-45YOSN7A.js";export{o as QrCode};
