import{a as o}from"/static/chunk-ASAXC63K.js";import"/static/chunk-7FBYXUKS.js";export{o as QrCode};
