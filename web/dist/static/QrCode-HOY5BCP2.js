import{a as o}from"/static/chunk-2PSBHIIL.js";import"/static/chunk-7DXINSQN.js";export{o as QrCode};
