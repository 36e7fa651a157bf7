import{a as o}from"/static/chunk-XY5C3KWD.js";import"/static/chunk-4ZGEQQTP.js";export{o as QrCode};
