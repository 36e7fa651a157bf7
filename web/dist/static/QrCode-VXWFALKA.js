import{a as o}from"/static/chunk-36AQ4AMR.js";import"/static/chunk-JGKLS665.js";export{o as QrCode};
