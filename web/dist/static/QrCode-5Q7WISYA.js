import{a as o}from"/static/chunk-GNOZTEN4.js";import"/static/chunk-WIXDXUSR.js";export{o as QrCode};
