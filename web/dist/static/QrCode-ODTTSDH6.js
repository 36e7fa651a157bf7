import{a as o}from"/static/chunk-HLUWVZKH.js";import"/static/chunk-YWTS6NV2.js";export{o as QrCode};
